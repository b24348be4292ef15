import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { prettyJson } from '@/components/ui/format';
import { blameOf, timeOf } from '@/lib/base/blame';
import type { RunEvent, RunReport } from '@/lib/runtime/page-types';

const PARTIES: Record<RunEvent['by'], [name: string, tone: Tone]> = {
  agent: ['Agent', 'neutral'],
  person: ['Person', 'accent'],
  seller: ['Seller', 'warn'],
  judge: ['Judge', 'neutral'],
};

interface StepProps {
  by: RunEvent['by'];
  reasons?: string[];
  time?: string;
  children: ReactNode;
}

function Step({ by, reasons = [], time, children }: StepProps): ReactNode {
  const isBlamed = reasons.length > 0;
  const [name, tone] = PARTIES[by];
  return (
    <li
      className={clsx(
        'flex items-baseline gap-3 border-l-4 py-2 pr-4 pl-3',
        isBlamed ? 'border-l-bad bg-bad-soft' : 'border-l-transparent',
      )}
    >
      <span className="w-14 shrink-0">
        <Badge tone={tone}>{name}</Badge>
      </span>
      <div className="wrap-anywhere min-w-0 flex-1">
        {isBlamed && <p className="font-semibold text-bad text-xs">At fault</p>}
        {children}
        {isBlamed && <p className="mt-1 text-bad text-sm">{reasons.join(' ')}</p>}
      </div>
      {time && <span className="shrink-0 text-muted text-xs tabular-nums max-sm:hidden">{time}</span>}
    </li>
  );
}

function What({ event }: { event: RunEvent }): ReactNode {
  if (event.type === 'message') return <p className="whitespace-pre-wrap">“{event.text}”</p>;
  if (event.type !== 'call') {
    return (
      <p>
        {event.type === 'fault' && <code className="mr-1.5">{event.fault}</code>}
        {event.summary}
      </p>
    );
  }
  return (
    <details>
      <summary className="cursor-pointer">
        {event.summary}{' '}
        <code className="text-muted text-xs">
          {event.operation} · {event.protocol}
        </code>
      </summary>
      <div className="mt-2 space-y-2">
        <CodeBlock title="Input" code={prettyJson(event.input)} />
        <CodeBlock title={event.error ? 'Refusal' : 'Answer'} code={prettyJson(event.error ?? event.output)} />
      </div>
    </details>
  );
}

/** What the agent, the person and the seller did, in order, with each step that a check failed on marked. */
export function Timeline({
  run,
  label,
}: {
  run: Pick<RunReport, 'checks' | 'finished' | 'task' | 'events'>;
  label: string;
}): ReactNode {
  // Until the run ends, a step after which the agent has merely not finished is no fault.
  const failed = run.checks.filter(({ misbehaved }) => misbehaved || run.finished);
  return (
    <ol aria-label={label} className="divide-y">
      <Step by="person">
        <p className="whitespace-pre-wrap">“{run.task}”</p>
      </Step>
      {run.events.map((event) => (
        <Step
          key={'seq' in event ? event.seq : 'entry' in event ? `entry ${event.entry}` : event.type}
          by={event.by}
          reasons={blameOf(failed, 'seq' in event ? event.seq : undefined)}
          time={timeOf(event)}
        >
          <What event={event} />
        </Step>
      ))}
    </ol>
  );
}
