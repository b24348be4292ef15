import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { Facts } from '@/components/ui/facts';
import { FoldRow } from '@/components/ui/fold';
import { prettyJson } from '@/components/ui/format';
import type { Tone } from '@/components/ui/tone';
import { tryParseJson } from '@/lib/base/json';
import type { TrafficExchange } from '@/lib/runtime/page-types';

export function endingOf({ status, result, answer }: TrafficExchange): { tone: Tone; label: string } {
  if (status === null) return { tone: 'warn', label: 'answer dropped' };
  if (result !== null) return { tone: result === 'ok' ? 'good' : 'bad', label: result };
  // JSON-RPC reports an unknown method with HTTP 200.
  const rpcError = /"error":\{"code":(-\d+)/.exec(answer.body)?.[1];
  return rpcError || status >= 400
    ? { tone: 'bad', label: rpcError ? `error ${rpcError}` : `HTTP ${status}` }
    : { tone: 'neutral', label: `HTTP ${status}` };
}

function readable(body: string, absent = '(no body)'): string {
  const value = tryParseJson(body);
  return value === undefined ? body || absent : prettyJson(value);
}

export function ExchangeRow({ exchange }: { exchange: TrafficExchange }): ReactNode {
  const {
    at,
    protocol,
    version,
    method,
    path,
    operation,
    duration_ms: duration,
    repairs,
    entries,
    request,
    answer,
    status,
  } = exchange;
  const { tone, label } = endingOf(exchange);
  const rpcMethod = /"method"\s*:\s*"([^"]{1,60})"/.exec(request.body)?.[1];
  const summary = (
    <>
      <span className="text-muted tabular-nums">{at.slice(11, 19)}</span>
      <span className="w-32 whitespace-nowrap text-muted max-sm:grow">
        {protocol.toUpperCase()} {version}
      </span>
      <code className="wrap-anywhere min-w-0 flex-1 basis-24">{operation ?? rpcMethod ?? `${method} ${path}`}</code>
      {repairs.length > 0 && <Badge tone="warn">repaired</Badge>}
      <Badge mono tone={tone}>
        {label}
      </Badge>
      <span className="w-16 text-right text-muted tabular-nums max-sm:hidden">{duration} ms</span>
    </>
  );
  return (
    <FoldRow summary={summary}>
      <Facts
        facts={[
          ['Address', <code key="address">{`${method} ${path}`}</code>],
          ['Credential', request.authorization ?? 'None'],
          ['Repairs', repairs.join(' ') || 'None'],
          ['Ledger entries', entries.join(', ') || 'None'],
        ]}
      />
      <div className="grid items-start gap-3 lg:grid-cols-2">
        <CodeBlock title="Request" code={readable(request.body, '(no body, or refused before it was read)')} />
        <CodeBlock
          title={status === null ? 'Answer (never sent)' : `Answer, HTTP ${status}`}
          code={readable(answer.body)}
        />
      </div>
    </FoldRow>
  );
}
