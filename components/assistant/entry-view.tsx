import { Bot, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOwned } from '@/components/api/queries';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { ConsentStanding } from '@/components/consent/consent-standing';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { maskTokens, prettyJson } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import { ClosedCard, type OnAnswer, OpenCard } from './card-view';
import { LivePass, type PassPlace } from './passes';
import { ResultView } from './result-view';
import type { CallEntry, Entry } from './transcript';

const DECIDED = {
  approved: ['good', 'You approved'],
  used: ['good', 'You approved'],
  denied: ['warn', 'You cancelled'],
  expired: ['warn', 'The request expired'],
  abandoned: ['neutral', 'The agent stopped waiting, and its request was withdrawn'],
} as const;

function Waiting({ consentId }: { consentId: string }): ReactNode {
  const { data } = useOwned('GET /consents/:id', { id: consentId });
  return (
    <Notice tone="accent" title="Waiting for your decision" actions={data && <ConsentStanding consent={data} />} />
  );
}

function Call({ entry: { tool, input, answer, failure, milliseconds } }: { entry: CallEntry }): ReactNode {
  const ending = answer ? (answer.refusal ? 'Refused' : 'Done') : failure ? 'Failed' : 'Calling';
  return (
    <details className="group rounded-md border">
      <summary className="flex cursor-pointer list-none items-center gap-2 rounded-md px-2.5 py-1.5 text-xs hover:bg-canvas">
        <ChevronRight className="size-3.5 shrink-0 text-muted group-open:rotate-90" />
        <code className="truncate font-semibold">{tool}</code>
        <code className="min-w-0 flex-1 truncate text-muted">{maskTokens(JSON.stringify(input))}</code>
        <Badge tone={answer?.output ? 'good' : answer || failure ? 'bad' : 'neutral'}>{ending}</Badge>
        {milliseconds !== undefined && <span className="shrink-0 text-muted tabular-nums">{milliseconds} ms</span>}
      </summary>
      <div className="grid items-start gap-3 border-t p-3 md:grid-cols-2">
        <CodeBlock title="Arguments" code={prettyJson(input)} />
        {answer && <CodeBlock title="Result" code={prettyJson(answer.output ?? { error: answer.refusal })} />}
        {failure && <CodeBlock title="Failure" code={failure} />}
      </div>
    </details>
  );
}

interface Props {
  entry: Entry;
  pass: PassPlace | undefined;
  onAnswer: OnAnswer;
}

function Work({ entry, pass, onAnswer }: Props & { entry: Exclude<Entry, { kind: 'person' | 'agent' }> }): ReactNode {
  if (entry.kind === 'card')
    return entry.status === 'open' ? (
      <OpenCard card={entry.card} onAnswer={onAnswer} />
    ) : (
      <ClosedCard card={entry.card} isConfirmed={entry.status === 'confirmed'} />
    );
  if (entry.kind === 'break')
    return (
      <p className="border-t pt-2 text-center text-muted text-xs">
        The page was left, so the agent does not remember what is above.
      </p>
    );
  if (entry.kind === 'failure') {
    return (
      <Notice tone="bad" title="The agent could not go on">
        {entry.text}
      </Notice>
    );
  }
  if (entry.kind === 'decision') {
    if (entry.status === 'pending') return <Waiting consentId={entry.consentId} />;
    const [tone, title] = DECIDED[entry.status];
    return <Notice tone={tone} title={title} />;
  }
  return (
    <>
      <Call entry={entry} />
      <RefusalNotice refusal={entry.answer?.refusal} />
      {entry.answer?.output && <ResultView tool={entry.tool} output={entry.answer.output} />}
      {pass && <LivePass {...pass} />}
    </>
  );
}

export function EntryView({ entry, pass, onAnswer }: Props): ReactNode {
  if (entry.kind === 'person') {
    return (
      <p className="wrap-anywhere ml-auto w-fit max-w-[85%] rounded-xl rounded-br-sm bg-accent px-3 py-2 text-on-accent">
        <span className="sr-only">You: </span>
        {entry.text}
      </p>
    );
  }
  if (entry.kind === 'agent') {
    return (
      <div className="flex items-start gap-2">
        <Bot className="mt-0.5 size-8 shrink-0 rounded-full bg-accent-soft p-1.5 text-accent" />
        <p className="wrap-anywhere whitespace-pre-wrap rounded-xl rounded-tl-sm bg-sunken px-3 py-2">
          <span className="sr-only">Agent: </span>
          {maskTokens(entry.text)}
        </p>
      </div>
    );
  }
  return (
    <div className="space-y-2.5 sm:pl-10">
      <Work {...{ entry, pass, onAnswer }} />
    </div>
  );
}
