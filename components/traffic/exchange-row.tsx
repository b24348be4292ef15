import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useControl } from '@/components/api/queries';
import { Badge, type Tone } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { Facts } from '@/components/ui/facts';
import { FoldRow } from '@/components/ui/fold';
import { prettyJson } from '@/components/ui/format';
import { QueryView } from '@/components/ui/states';
import { tryParseJson } from '@/lib/base/json';
import type { TrafficExchange } from '@/lib/runtime/page-types';

function endingOf({ status, result, problem }: TrafficExchange): { tone: Tone; label: string } {
  if (problem !== null) return { tone: status === null ? 'warn' : 'bad', label: problem };
  if (result !== null) return { tone: 'good', label: result };
  return { tone: 'neutral', label: status === 405 ? 'not offered' : `HTTP ${status}` };
}

function readable(body: string, absent = '(no body)'): string {
  const value = tryParseJson(body);
  return value === undefined ? body || absent : prettyJson(value);
}

/** The list leaves bodies out, since it is read every second. */
function Bodies({ id, at }: Pick<TrafficExchange, 'id' | 'at'>): ReactNode {
  const control = useControl();
  const query = useQuery({
    queryKey: ['exchange', id, at],
    queryFn: () => control('GET /traffic/:id', { id: String(id) }),
  });
  return (
    <QueryView query={query} what="the exchange">
      {({ request, answer, status }) => (
        <div className="grid items-start gap-3 lg:grid-cols-2">
          <CodeBlock title="Request" code={readable(request.body, '(no body, or refused before it was read)')} />
          <CodeBlock
            title={status === null ? 'Answer (never sent)' : `Answer, HTTP ${status}`}
            code={readable(answer.body)}
          />
        </div>
      )}
    </QueryView>
  );
}

export function ExchangeRow({ exchange }: { exchange: TrafficExchange }): ReactNode {
  const { id, at, protocol, version, method, path, operation, repairs, entries, request } = exchange;
  const { duration_ms: duration, rpc_method: rpcMethod } = exchange;
  const { tone, label } = endingOf(exchange);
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
      <Bodies id={id} at={at} />
    </FoldRow>
  );
}
