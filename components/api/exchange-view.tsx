import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { prettyJson } from '@/components/ui/format';
import { Tabs } from '@/components/ui/tabs';
import { curlOf, type OperationRequest } from './curl';
import type { Exchange } from './use-operation';

function requestText({ url, token, body }: OperationRequest): string {
  const authorization = token ? `authorization: Bearer ${token}\n` : '';
  return `POST ${url}\ncontent-type: application/json\n${authorization}\n${prettyJson(body)}`;
}

/** Unfolds what went over the wire, and how to send it again. */
export function ExchangeView({ exchange, open }: { exchange: Exchange; open?: boolean }): ReactNode {
  const { request, status, milliseconds, answer, refusal } = exchange;
  return (
    <details open={open} className="group @container rounded-md border">
      <summary className="flex list-none items-center gap-2 rounded-md px-2.5 py-1.5 text-xs hover:bg-canvas [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-3.5 shrink-0 text-muted group-open:rotate-90" />
        <span className="@max-sm:sr-only shrink-0 font-medium">Request and answer</span>
        <span className="min-w-0 flex-1 truncate font-mono text-muted">
          {request.operation ?? request.url.split('/').at(-1)}
        </span>
        <Badge mono tone={refusal ? 'bad' : 'good'}>
          {status}
        </Badge>
        <span className="shrink-0 text-muted tabular-nums">{milliseconds} ms</span>
      </summary>
      <div className="border-t px-3 pt-1 pb-3">
        <Tabs
          label="Parts of the exchange"
          tabs={[
            { title: 'Answer', content: <CodeBlock title="Answer" code={prettyJson(answer)} /> },
            { title: 'Request', content: <CodeBlock title="Request" code={requestText(request)} /> },
            { title: 'curl', content: <CodeBlock title="curl" code={curlOf(request)} /> },
          ]}
        />
      </div>
    </details>
  );
}
