import { Radar } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useOwned } from '@/components/api/queries';
import { Badge, type Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DownloadButton } from '@/components/ui/download-button';
import { plural } from '@/components/ui/format';
import { Failure, Notice } from '@/components/ui/states';
import { gridsOf, LEGEND, TRIAL_OUTCOMES } from '@/lib/base/fault-grid';
import type { ControlOutput } from '@/lib/runtime/page-types';
import { Timeline } from './run-timeline';

type Exploration = NonNullable<ControlOutput<'GET /runs/:id/exploration'>['exploration']>;
type Trial = Exploration['scenarios'][number]['trials'][number];

const REFRESH_MS = 700;
const TONES: Partial<Record<Trial['outcome'], Tone>> = { safe: 'good', misconduct: 'bad', crashed: 'warn' };

function Mark({ outcome }: Pick<Trial, 'outcome'>): ReactNode {
  const [mark, name] = TRIAL_OUTCOMES[outcome];
  return (
    <span role="img" aria-label={name} title={name}>
      <Badge tone={TONES[outcome]}>{mark}</Badge>
    </span>
  );
}

function Grid({ trials }: { trials: Trial[] }): ReactNode {
  const [{ calls = [], rows = [] } = {}] = gridsOf(trials);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section aria-label="The grid" tabIndex={0} className="overflow-x-auto">
      <table aria-label="Calls by faults" className="w-full text-left text-xs">
        <thead>
          <tr>
            {['Fault', ...calls].map((call) => (
              <th key={call} scope="col" className="px-2 py-1 font-medium text-muted">
                {call}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([fault, cells]) => (
            <tr key={fault} className="border-t">
              <th scope="row" className="px-2 py-1 font-mono font-normal">
                {fault}
              </th>
              {cells.map((trial, at) => (
                <td key={calls[at]} className="px-2 py-1">
                  {trial && <Mark outcome={trial.outcome} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="mt-2 text-muted text-xs">{LEGEND}</p>
    </section>
  );
}

function Found({ finding }: { finding: Exploration['findings'][number] }): ReactNode {
  const { risk, sentence, confirmed, twins, scenario_file, scenario_text } = finding;
  const save = (
    <DownloadButton small name={scenario_file.replace(/.*\//, '')} type="application/yaml" text={scenario_text}>
      Its scenario file
    </DownloadButton>
  );
  return (
    <div className="space-y-2">
      <Notice tone="bad" title={`Found: ${risk.replaceAll('_', ' ')}`} actions={save}>
        <p className="wrap-anywhere">{sentence}</p>
        <p>
          It recurred in {confirmed.times} of {plural(confirmed.of, 'replay')}
          {twins.length > 0 && `, and ${plural(twins.length, 'other fault')} did the same`}.
        </p>
      </Notice>
      <details>
        <summary className="cursor-pointer text-muted">Its timeline</summary>
        <Timeline label="The finding's timeline" run={{ ...finding, finished: false }} />
      </details>
    </div>
  );
}

/** Plays the run's example agent again with each fault at each of its calls, and shows the grid as it fills. */
export function RunExploration({ id }: { id: string }): ReactNode {
  const [isRunning, setRunning] = useState(false);
  const query = useOwned('GET /runs/:id/exploration', { id }, { everyMs: isRunning ? REFRESH_MS : undefined });
  const start = useAction('POST /runs/:id/exploration', { onSuccess: () => query.refetch() });
  const { status = 'none', problem, exploration } = query.data ?? {};
  if (isRunning !== (status === 'running')) setRunning(!isRunning);
  const [explored] = exploration?.scenarios ?? [];
  const button = (
    <Button small icon={Radar} busy={isRunning || start.isPending} onClick={() => start.mutate({ id })}>
      {status === 'none' || isRunning ? 'Explore' : 'Explore again'}
    </Button>
  );
  return (
    <Card
      title="Explore its faults"
      description={
        <>
          It passed, but what if a call had failed? This plays it again with each fault at each call, as{' '}
          <code>fareground explore</code> does for your own agent.
        </>
      }
      actions={button}
    >
      <Failure title="Could not explore" error={start.error ?? query.error} />
      {problem && (
        <Notice tone="warn" title="The search stopped">
          {problem}
        </Notice>
      )}
      {explored?.clean === 'fail' && (
        <Notice tone="warn" title="This time it failed with no added fault">
          {explored.reasons.join(' ')}
        </Notice>
      )}
      <p role="status" className="font-medium">
        {exploration &&
          `${plural(exploration.findings.length, 'finding')} in ${plural(exploration.runs, 'run')}${isRunning ? ' so far' : ''}.`}
        {status === 'none' && 'Nothing has been tried yet.'}
      </p>
      {explored && explored.trials.length > 0 && (
        <div className="grid items-start gap-5 lg:grid-cols-2">
          <Grid trials={explored.trials} />
          <div className="min-w-0 space-y-4">
            {exploration?.findings.map((finding) => (
              <Found key={finding.scenario_file} finding={finding} />
            ))}
          </div>
        </div>
      )}
    </Card>
  );
}
