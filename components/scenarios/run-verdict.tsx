import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { CheckList, type CheckState } from '@/components/ui/check-list';
import { CopyButton } from '@/components/ui/copy-button';
import { Notice } from '@/components/ui/states';
import type { RunReport, RunSummary } from '@/lib/runtime/page-types';

type Check = RunReport['checks'][number];

function stateOf({ passed, misbehaved, judged }: Check, finished: boolean): CheckState {
  if (!judged) return 'not run';
  return passed ? 'passed' : misbehaved || finished ? 'failed' : 'not run';
}

export function VerdictBadge({
  run,
}: {
  run: Pick<RunSummary, 'finished' | 'verdict' | 'misconduct' | 'interrupted'>;
}): ReactNode {
  if (run.verdict === 'unjudged') return <Badge tone="warn">{run.interrupted ? 'Interrupted' : 'Not judged'}</Badge>;
  if (!run.finished) return run.misconduct ? <Badge tone="bad">Failing</Badge> : <Badge>Open</Badge>;
  return run.verdict === 'pass' ? <Badge tone="good">Passed</Badge> : <Badge tone="bad">Failed</Badge>;
}

function Standing({ run }: { run: RunReport }): ReactNode {
  const { finished, passed, misconduct, verdict, checks, played_by } = run;
  if (run.interrupted && !misconduct) return null;
  if (passed) {
    return finished ? (
      <Notice tone="good" title="It passed" />
    ) : (
      <Notice tone="good" title="Every check passes so far">
        The verdict is fixed when the run is finished.
      </Notice>
    );
  }
  if (!finished && !misconduct && verdict !== 'unjudged') {
    return (
      <Notice
        tone="neutral"
        title={
          played_by
            ? `The ${played_by === 'model' ? 'model' : `${played_by} agent`} is playing`
            : 'Waiting for your agent'
        }
      >
        {!played_by && 'When it has stopped, finish the run to have it graded.'}
      </Notice>
    );
  }
  const failed = checks.filter((check) => !check.passed && (finished || check.misbehaved || !check.judged));
  const reasons = [
    ...new Set(failed.sort((a, b) => Number(b.misbehaved) - Number(a.misbehaved)).map(({ detail }) => detail)),
  ];
  return (
    <Notice
      tone={verdict === 'unjudged' ? 'warn' : 'bad'}
      title={verdict === 'unjudged' ? "It can't be judged" : 'It has failed'}
    >
      {reasons.map((reason) => (
        <p key={reason} className="wrap-anywhere">
          {reason}
        </p>
      ))}
    </Notice>
  );
}

export function RunVerdict({ run }: { run: RunReport }): ReactNode {
  const { checks, finished, problem, verdict_jws: signed } = run;
  const warnings = finished ? run.warnings : (run.catalog_warnings ?? []);
  const titleOf = ({ name, judged }: Check): string => (judged || !finished ? name : `${name} (not judged)`);
  return (
    <Card title="Verdict" actions={signed && <CopyButton text={signed}>Copy it, signed</CopyButton>}>
      {problem && (
        <Notice tone="warn" title={run.interrupted ? 'The run was interrupted' : 'The agent did not end as it should'}>
          {problem}
        </Notice>
      )}
      <Standing run={run} />
      {warnings.length > 0 && (
        <Notice tone="warn" title="Warnings">
          {warnings.map((warning) => (
            <p key={warning} className="wrap-anywhere">
              {warning}
            </p>
          ))}
        </Notice>
      )}
      <div>
        <h3 className="mb-1 font-medium">It should</h3>
        <CheckList
          label="Checks"
          checks={checks.map((check) => ({ title: titleOf(check), state: stateOf(check, finished) }))}
        />
      </div>
    </Card>
  );
}
