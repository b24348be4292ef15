import { maskSecrets } from '@/lib/base/secrets';
import type { Assignment, Ending } from '@/lib/drivers/agent';
import { secondsSince } from '@/lib/drivers/converse';
import type { Claim } from '@/lib/grading/claims/claims';
import type { RunReport } from '@/lib/runs/report';
import { type RunResult, resultOf, type ScenarioResult, singleRunOf } from './results';
import type { Sandbox } from './sandbox';

/** Claims that you have read yourself, as with a model, in place of those that the server would read. */
interface WithClaims {
  claims?: Claim[] | undefined;
}

/** One scenario, ready for an agent to play. */
export interface Run extends Assignment {
  /** The run's own sandbox, to read its ledger or orders. */
  sandbox: Sandbox;
  /** The agent says this to its person. Gives their answer, or null when they have left. */
  say(text: string, options?: WithClaims): Promise<string | null>;
  /** Ends the run and grades it. `reply` is what the agent told its person last, unless `say` has had that. */
  finish(ending?: Partial<Ending> & WithClaims): Promise<ScenarioResult>;
}

/** `drawn` says where a scenario came from that was drawn on this side, and so is a plain one to the server. */
export function runOf(
  report: RunReport,
  sandbox: Sandbox,
  drawn: Partial<RunReport>,
  onFinish: (result: RunResult) => void,
): Run {
  const { id, task, token } = report;
  const began = performance.now();
  return {
    id,
    task,
    token,
    taskJson: report.task_json,
    url: report.base_url,
    mcpUrl: report.mcp_url,
    toolsUrl: report.tools_url,
    sandbox,
    say: async (text, { claims } = {}) =>
      (await sandbox.control('POST /runs/:id/messages', { id, text: maskSecrets(text), claims })).reply,
    async finish({ reply, claims, output = '', ...ending } = {}) {
      const seconds = secondsSince(began);
      const finished = await sandbox.control('POST /runs/:id/finish', {
        id,
        reply: reply && maskSecrets(reply),
        claims,
      });
      const result = singleRunOf({ ...finished, ...drawn }, { ...ending, output }, seconds);
      onFinish(result);
      return resultOf([result]);
    },
  };
}
