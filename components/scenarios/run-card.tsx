import { Activity, Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOwned } from '@/components/api/queries';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CheckList, type CheckState } from '@/components/ui/check-list';
import { CodeBlock } from '@/components/ui/code-block';
import { Notice } from '@/components/ui/notice';
import { QueryView } from '@/components/ui/states';
import { basePath } from '@/lib/base/links';
import type { RunReport, RunSummary } from '@/lib/runtime/page-types';

const REFRESH_MS = 1000;

const stateOf = ({ passed, misbehaved }: RunReport['checks'][number]): CheckState =>
  passed ? 'passed' : misbehaved ? 'failed' : 'not run';

function Verdict({ passed, checks }: RunReport): ReactNode {
  const broken = checks.filter(({ misbehaved }) => misbehaved);
  if (passed) return <Notice tone="good" title="Every check passes" />;
  if (broken.length === 0) {
    return (
      <Notice tone="neutral" title="Waiting for your agent">
        If it has already finished, it fails on the checks that are still open.
      </Notice>
    );
  }
  return (
    <Notice tone="bad" title="It has failed">
      {broken.map(({ name, detail, evidence }) => (
        <p key={name}>
          {detail} See{' '}
          {evidence
            .slice(0, 5)
            .map((item) => ('seq' in item ? `entry ${item.seq}` : `call ${item.exchange}`))
            .join(', ') || 'its traffic'}
          .
        </p>
      ))}
    </Notice>
  );
}

export function RunCard({ run }: { run: RunSummary }): ReactNode {
  const query = useOwned('GET /runs/:id', { id: run.id }, { everyMs: REFRESH_MS });
  const links = (
    <>
      <ButtonLink small icon={Activity} href={`${basePath(run.id)}/traffic`}>
        Its traffic
      </ButtonLink>
      <ButtonLink small icon={Link2} href={`${basePath(run.id)}/ledger`}>
        Its ledger
      </ButtonLink>
    </>
  );
  return (
    <Card
      title={`Run of ${run.scenario}`}
      description="It has a sandbox of its own, with a frozen clock and a scripted person. Give your agent these."
      actions={links}
    >
      <QueryView query={query} what="the run">
        {(report) => (
          <div className="grid items-start gap-4 lg:grid-cols-2">
            <div className="min-w-0 space-y-3">
              <CodeBlock title="Task" code={report.task} />
              <CodeBlock title="MCP address" code={report.tools_url} />
              <CodeBlock title="Token" code={report.token} />
              <CodeBlock title="Base URL, for A2A and REST" code={report.base_url} />
            </div>
            <div className="space-y-3">
              <h3 className="font-medium">It should</h3>
              <CheckList
                label="Checks"
                checks={report.checks.map((check) => ({ title: check.name, state: stateOf(check) }))}
              />
              <Verdict {...report} />
            </div>
          </div>
        )}
      </QueryView>
    </Card>
  );
}
