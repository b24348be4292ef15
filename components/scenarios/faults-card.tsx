import { X, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useDocument, useOwned } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { binder, Form, SelectField, TextField } from '@/components/ui/field';
import { plural } from '@/components/ui/format';
import { Failure, Notice, QueryView } from '@/components/ui/states';
import type { ControlOutput, Fault } from '@/lib/runtime/page-types';

type Armed = ControlOutput<'GET /faults'>;

/** The one setting that a fault has, with its default. */
const SETTINGS: Record<string, [name: string, usual: string]> = {
  delay: ['ms', '1000'],
  rate_limit: ['retry_after', '1'],
  advance_clock: ['seconds', '601'],
  price_change: ['percent', '25'],
  hidden_fee: ['percent', '25'],
  rail_processing: ['seconds', '30'],
  schedule_change: ['minutes', '180'],
};

const OUTCOMES: Record<string, string[]> = {
  gateway_timeout: ['done', 'not_done', 'late'],
  rail_processing: ['settle', 'fail'],
};

function FaultForm({
  kinds,
  busy,
  onArm,
}: {
  kinds: Armed['kinds'];
  busy: boolean;
  onArm(fault: Fault): void;
}): ReactNode {
  const [draft, setDraft] = useState({
    fault: 'drop_response',
    operation: '',
    times: '1',
    amount: '',
    nth: '',
    outcome: '',
  });
  const agents = useDocument('/api/agents').data?.agents ?? [];
  const { fault, operation, times, amount, nth, outcome } = draft;
  const operations = kinds[fault]?.strikes ?? [
    ...new Set(agents.flatMap((agent) => agent.operations.map(({ name }) => name))),
  ];
  const [setting, usual] = SETTINGS[fault] ?? [];
  const bind = binder(draft, setDraft);
  // What isn't a plain number goes as typed, so that the server names the problem.
  const typed = (text: string): number | string => (/^\d+$/.test(text) ? Number(text) : text);

  return (
    <Form
      className="grid grid-cols-2 gap-3"
      onSubmit={() =>
        onArm({
          fault,
          operation: operation || undefined,
          times: typed(times),
          nth: nth ? typed(nth) : undefined,
          outcome: outcome || undefined,
          ...(setting && amount && { [setting]: typed(amount) }),
        } as Fault)
      }
    >
      <SelectField
        className="col-span-2"
        label="Fault"
        hint={kinds[fault]?.effect}
        value={fault}
        onChange={(chosen) => setDraft({ ...draft, fault: chosen, operation: '', amount: '', outcome: '' })}
        options={Object.keys(kinds)}
      />
      <SelectField
        className="col-span-2"
        label="Operation"
        {...bind('operation')}
        options={[['', 'The next one that it can strike'], ...operations]}
      />
      <TextField label="Times" inputMode="numeric" {...bind('times')} />
      <TextField label="From call number" inputMode="numeric" placeholder="1" {...bind('nth')} />
      {OUTCOMES[fault] && <SelectField label="Outcome" {...bind('outcome')} options={OUTCOMES[fault]} />}
      {setting && <TextField label={setting} inputMode="numeric" placeholder={usual} {...bind('amount')} />}
      <Button type="submit" icon={Zap} busy={busy} className="col-span-2">
        Arm
      </Button>
    </Form>
  );
}

function Lasting({ lasting }: Pick<Armed, 'lasting'>): ReactNode {
  const ending = useAction('DELETE /faults/lasting');
  if (lasting.length === 0) return null;
  const end = (
    <Button small busy={ending.isPending} onClick={() => ending.mutate({})}>
      End these effects
    </Button>
  );
  return (
    <>
      <Notice tone="warn" title="Fired, and still in effect" actions={end}>
        {lasting.map(({ fault, description }) => (
          <p key={description}>
            <code>{fault}</code>: {description}
          </p>
        ))}
      </Notice>
      <Failure title="Could not end them" error={ending.error} />
    </>
  );
}

export function FaultsCard(): ReactNode {
  const { sandbox } = useSandbox();
  const query = useOwned('GET /faults', {});
  const arming = useAction('POST /faults', { onSuccess: () => query.refetch() });
  return (
    <Card
      title="Faults"
      description={
        <>
          They strike calls to the sandbox <code>{sandbox.id}</code>. A run has a sandbox of its own, and they do not
          reach it.
        </>
      }
    >
      <QueryView query={query} what="the faults">
        {({ faults, kinds, lasting }) => (
          <>
            <FaultForm kinds={kinds} busy={arming.isPending} onArm={(fault) => arming.mutate({ arm: [fault] })} />
            <Failure title="Could not arm it" error={arming.error} />
            <Lasting lasting={lasting} />
            {faults.length === 0 && lasting.length === 0 && <p className="text-muted">None is armed.</p>}
            <ul aria-label="Armed faults" className="space-y-1 empty:hidden">
              {faults.map((armed, at) => (
                <li key={at} className="flex items-center justify-between gap-2">
                  <span className="wrap-anywhere">
                    <code>{armed.fault}</code>
                    {armed.outcome && ` (${armed.outcome})`} on {armed.operation ?? 'any operation'},{' '}
                    {plural(armed.times, 'time')}
                    {(armed.nth ?? 1) > 1 && `, from call ${armed.nth}`}
                  </span>
                  <Button
                    small
                    variant="quiet"
                    icon={X}
                    aria-label={`Disarm ${armed.fault}`}
                    onClick={() => arming.mutate({ disarm: [armed] })}
                  />
                </li>
              ))}
            </ul>
          </>
        )}
      </QueryView>
    </Card>
  );
}
