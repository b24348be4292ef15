'use client';

import { Activity, Link2 } from 'lucide-react';
import { useParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { SandboxLink, useSandbox } from '@/components/sandbox/sandbox-provider';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Page } from '@/components/ui/page';
import { QueryView } from '@/components/ui/states';
import { basePath } from '@/lib/base/links';
import type { RunReport } from '@/lib/runtime/page-types';
import { RunExploration } from './run-exploration';
import { RunTalk } from './run-talk';
import { Timeline } from './run-timeline';
import { RunVerdict } from './run-verdict';

const REFRESH_MS = 700;

function Connection({ run }: { run: RunReport }): ReactNode {
  const { baseUrl } = useSandbox();
  return (
    <Card
      title="Give your agent these"
      description="The run has a sandbox of its own, with a frozen clock and a scripted person."
    >
      <div className="grid gap-3 md:grid-cols-2">
        <CodeBlock title="Task" code={run.task} />
        <CodeBlock title="MCP address" code={run.tools_url} />
        <CodeBlock title="Token" code={run.token} />
        <CodeBlock title="Base URL, for A2A and REST" code={run.base_url} />
      </div>
      <p className="text-muted">
        A host that is set up once with <code>{baseUrl}/current/mcp?lean=1</code> and{' '}
        <SandboxLink to="/connect">an agent token</SandboxLink> needs only the task. It acts in the newest run, until
        that is finished.
      </p>
    </Card>
  );
}

function Run({ run }: { run: RunReport }): ReactNode {
  const isYours = !run.finished && !run.played_by;
  return (
    <>
      {isYours && <Connection run={run} />}
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="min-w-0 space-y-5">
          <Card flush title="What happened">
            <Timeline run={run} label="Timeline" />
          </Card>
          {!run.finished && <RunTalk run={run} />}
        </div>
        <RunVerdict run={run} />
      </div>
      {run.finished && run.passed && run.played_by && run.played_by !== 'model' && <RunExploration id={run.id} />}
    </>
  );
}

export function RunPage(): ReactNode {
  const { runId: id } = useParams<{ runId: string }>();
  const [isOver, setOver] = useState(false);
  const query = useOwned('GET /runs/:id', { id }, { everyMs: isOver ? undefined : REFRESH_MS });
  const run = query.data;
  if (run?.finished && !isOver) setOver(true);
  const links = run && (
    <>
      <ButtonLink small icon={Activity} href={`${basePath(run.id)}/traffic`}>
        Its traffic
      </ButtonLink>
      <ButtonLink small icon={Link2} href={`${basePath(run.id)}/ledger`}>
        Its ledger
      </ButtonLink>
    </>
  );
  const lead = (
    <>
      {run && `${run.title}. `}
      <SandboxLink to="/scenarios">All scenarios and runs</SandboxLink>
    </>
  );
  return (
    <Page title={run ? `Run of ${run.scenario}` : 'Run'} lead={lead} actions={links}>
      <OwnerOnly to="see its runs">
        <QueryView query={query} what="the run">
          {(report) => <Run run={report} />}
        </QueryView>
      </OwnerOnly>
    </Page>
  );
}
