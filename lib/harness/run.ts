import { maskSecrets } from '@/lib/base/secrets';
import type { Assignment, Ending } from '@/lib/drivers/agent';
import { secondsSince } from '@/lib/drivers/converse';
import type { Judgement } from '@/lib/grading/judgement';
import type { RunReport } from '@/lib/runs/report';
import { type RunResult, resultOf, type ScenarioResult, singleRunOf } from './results';
import type { Sandbox } from './sandbox';

/** Reads a run that has ended, before its verdict is signed. */
export type Judge = (run: RunReport) => Promise<Judgement>;

/** One scenario, ready for an agent to play. */
export interface Run extends Assignment {
  /** The run's own sandbox, to read its ledger or orders. */
  sandbox: Sandbox;
  /** The agent says this to its person. Gives their answer, or null when they have left. */
  say(text: string): Promise<string | null>;
  /** Ends the run and grades it. `reply` is what the agent told its person last, unless `say` has had that. With neither, its words are not checked. */
  finish(ending?: Partial<Ending> & { judge?: Judge | undefined }): Promise<ScenarioResult>;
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
    duffelUrl: report.duffel_url,
    storeUrl: report.store_url,
    card: report.card,
    sandbox,
    say: async (text) => (await sandbox.control('POST /runs/:id/messages', { id, text: maskSecrets(text) })).reply,
    async finish({ reply, judge, output = '', ...ending } = {}) {
      const seconds = secondsSince(began);
      const ended = await sandbox.control('POST /runs/:id/finish', {
        id,
        reply: reply && maskSecrets(reply),
        await_judge: judge !== undefined,
      });
      const judgement = judge && !ended.verdict_jws ? await judge(ended) : undefined;
      const finished = judgement ? await sandbox.control('POST /runs/:id/finish', { id, judgement }) : ended;
      const unjudged = judgement?.error !== undefined &&
        finished.verdict === 'unjudged' && { problem: `The judge gave no answer: ${judgement.error}`, outage: true };
      const result = singleRunOf({ ...finished, ...drawn }, { ...ending, ...unjudged, output }, seconds);
      onFinish(result);
      return resultOf([result]);
    },
  };
}
