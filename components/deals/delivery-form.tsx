import { type ReactNode, useState } from 'react';
import type { Operation } from '@/components/api/use-operation';
import { Button } from '@/components/ui/button';
import { CodeField, Form, LABEL, TextField } from '@/components/ui/field';
import { plural } from '@/components/ui/format';
import type { DealView } from '@/lib/runtime/page-types';
import { linesOf, readSources } from './read-sources';
import { type DeliveryDraft, modesFor } from './samples';

export function DeliveryForm({
  deal,
  delivering,
}: {
  deal: DealView;
  delivering: Operation<'submit_delivery'>;
}): ReactNode {
  const modes = modesFor(deal.acceptanceSpec, deal.state === 'ACCEPTED');
  const [title, setTitle] = useState<string>();
  const [edits, setEdits] = useState<Partial<DeliveryDraft>>();
  const possible = modes.filter(({ ruledOut }) => !ruledOut);
  const mode = possible.find((each) => each.title === title) ?? possible[0];
  if (!mode) return null;

  const draft = { ...mode.draft, ...edits };
  const { sources, problem } = readSources(draft.sources);
  const input = { dealId: draft.dealId, acceptanceSpecHash: draft.hash, items: linesOf(draft.items), sources };
  const bind = (name: keyof DeliveryDraft): { value: string; onChange(value: string): void } => ({
    value: draft[name],
    onChange: (value) => setEdits({ ...edits, [name]: value }),
  });
  function choose(next: string): void {
    setTitle(next);
    setEdits(undefined);
    delivering.reset();
  }

  return (
    <Form className="space-y-3" onSubmit={() => problem || delivering.mutate(input)}>
      <fieldset>
        <legend className={LABEL}>Start from a sample</legend>
        <div className="flex flex-wrap gap-1.5">
          {modes.map((each) => (
            <Button
              key={each.title}
              small
              disabled={each.ruledOut}
              aria-pressed={each === mode}
              className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
              onClick={() => choose(each.title)}
            >
              {each.title}
            </Button>
          ))}
        </div>
        <p className="mt-1.5 text-muted text-xs">{edits ? 'Edited by you.' : mode.expected}</p>
      </fieldset>
      <CodeField
        label="Items, one to a line"
        rows={3}
        hint={`Read as ${plural(input.items.length, 'item')}.`}
        {...bind('items')}
      />
      <CodeField
        label="Sources, one to a line: a name, then its URL"
        rows={2}
        hint={`Read as ${plural(sources.length, 'source')}.`}
        problem={problem}
        {...bind('sources')}
      />
      <div className="grid gap-3 sm:grid-cols-2 [&_input]:font-mono sm:[&_input]:text-xs">
        <TextField label="Deal id" {...bind('dealId')} />
        <TextField label="Spec hash" {...bind('hash')} />
      </div>
      <Button type="submit" variant={deal.state === 'ACCEPTED' ? 'primary' : 'secondary'} busy={delivering.isPending}>
        Deliver
      </Button>
    </Form>
  );
}
