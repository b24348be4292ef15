import { useQuery } from '@tanstack/react-query';
import { ClipboardCheck, Play } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useAction, useLive, useOwned } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DownloadButton } from '@/components/ui/download-button';
import { Facts } from '@/components/ui/facts';
import { FoldRow } from '@/components/ui/fold';
import { formatInstant, plural, prettyJson, shortHash } from '@/components/ui/format';
import { Empty, Failure, Loading, Notice, QueryView } from '@/components/ui/states';
import { basePath } from '@/lib/base/links';
import type { Scorecard, VectorResult } from '@/lib/runtime/page-types';
import { signerOf } from './check-scorecard';

const REFRESH_MS = 10_000;
const AUDIT_POLL_MS = 1000;

function describeOutcome({ outcome, status, code, step }: VectorResult['actual']): string {
  if (outcome === 'refused') return `${status} ${code}${step ? `, at check ${step}` : ''}`;
  return outcome === 'success' ? 'Success' : 'It could not be set up';
}

function Result({ result, sandboxId }: { result: VectorResult; sandboxId: string }): ReactNode {
  const { id, title, passed, expected, actual, problems, evidence } = result;
  const summary = (
    <>
      <code className="text-muted">{id}</code>
      <span className="min-w-0 flex-1 basis-32">{title}</span>
      <code className="text-muted text-xs max-md:hidden">{expected.code}</code>
      <Badge tone={passed ? 'good' : 'bad'}>{passed ? 'Pass' : 'Fail'}</Badge>
    </>
  );
  const entries = evidence.map(({ seq, type, correlation_id }) => (
    <a
      key={seq}
      className="link mr-3 inline-block"
      href={`${basePath(sandboxId)}/ledger?${new URLSearchParams({ correlation_id })}`}
    >
      {seq} {type}
    </a>
  ));
  return (
    <FoldRow summary={summary}>
      {!passed && <p className="text-bad">{problems.join(' ')}</p>}
      <Facts
        facts={[
          ['Expected', describeOutcome(expected)],
          ['What happened', describeOutcome(actual)],
          ['Ledger entries', entries.length > 0 ? entries : 'None'],
        ]}
      />
    </FoldRow>
  );
}

function Results({ scorecard }: { scorecard: Scorecard }): ReactNode {
  const { passed, failed, results, chain, sandbox, audited_at: auditedAt } = scorecard;
  const signer = useQuery({ queryKey: ['scorecard', scorecard], queryFn: () => signerOf(scorecard), gcTime: 0 });
  if (signer.isPending) return <Loading what="the check of its signature" />;
  if (signer.error)
    return (
      <Failure inset title="This scorecard cannot be trusted, so its results are not shown" error={signer.error} />
    );
  const save = (
    <DownloadButton small name="scorecard.json" type="application/json" text={prettyJson(scorecard)}>
      Signed scorecard
    </DownloadButton>
  );
  return (
    <>
      <div className="p-4">
        <Notice
          tone={failed === 0 ? 'good' : 'bad'}
          title={`${passed} of ${passed + failed} vectors passed`}
          actions={save}
        >
          <p>
            Audited {formatInstant(auditedAt)}. The chain of {plural(chain.entries, 'entry', 'entries')} behind it{' '}
            {chain.verified ? 'verified' : 'did not verify'}.
          </p>
          <p className="text-muted">
            Its signature was checked in this browser. That shows it unchanged since the key{' '}
            <code>{shortHash(signer.data)}</code> signed it, and not whose key that is.
          </p>
        </Notice>
      </div>
      <ul aria-label="Vectors" className="max-h-[28rem] divide-y overflow-y-auto border-t">
        {[...results]
          .sort((a, b) => Number(a.passed) - Number(b.passed))
          .map((result) => (
            <Result key={result.id} result={result} sandboxId={sandbox.id} />
          ))}
      </ul>
    </>
  );
}

export function ScorecardCard(): ReactNode {
  const { viewer } = useSandbox();
  const isOperator = viewer?.role === 'operator';
  const query = useLive('/api/scorecards', { everyMs: REFRESH_MS });
  const audit = useAction('POST /audits', { onSuccess: () => query.refetch() });
  // One that began before a reload, or in another tab, is waited for as this page's own is.
  const isRunning = useOwned('GET /audits', isOperator && {}, { everyMs: AUDIT_POLL_MS }).data?.running;
  const { refetch } = query;
  useEffect(() => (isRunning ? () => void refetch() : undefined), [isRunning, refetch]);
  const busy = audit.isPending || isRunning;
  const run = isOperator && (
    <Button variant="primary" icon={Play} busy={busy} onClick={() => audit.mutate({})}>
      {busy ? 'Auditing…' : 'Run the audit'}
    </Button>
  );
  return (
    <Card
      flush
      title="Scorecard"
      description="An auditor with its own key and its own code tries every vector in a fresh sandbox, then looks for each in the ledger."
      actions={run}
    >
      <Failure inset title="The audit could not be run" error={audit.error} />
      <QueryView query={query} what="the scorecard">
        {({ scorecards: [latest] }) =>
          latest ? (
            <Results scorecard={latest} />
          ) : (
            <Empty icon={ClipboardCheck} title="This server has not been audited">
              The operator runs the audit here, or with <code>fareground audit</code>.
            </Empty>
          )
        }
      </QueryView>
    </Card>
  );
}
