import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '@/lib/base/startup-error';
import { callControl, request } from '@/lib/cli/control-client';
import type { CheckResult } from '@/lib/proving/runs/grade';
import type { RunReport } from '@/lib/proving/runs/report';
import type { Scenario } from '@/lib/proving/scenarios/schema';
import { processEnvironment } from '@/lib/runtime/settings';
import { runAgent } from './agent-process';
import type { TestServer } from './test-server';

/** Whatever would let an agent play its own person. */
const WITHHELD = /^FAREGROUND_(OPERATOR_KEY|OWNER_KEY|SECRET|DATABASE_URL|DATA_DIR)$/;

export interface Played {
  scenario: string;
  passed: boolean;
  verdict: 'pass' | 'fail' | 'error';
  checks: CheckResult[];
  /** How the command ended, when that was not with 0. */
  problem?: string | undefined;
  output: string;
  seconds: number;
  /** The folder that holds a failed run's ledger and traffic. */
  kept?: string | undefined;
}

export interface PlayOptions {
  server: TestServer;
  command: string[];
  timeoutSeconds: number;
  stopped: AbortSignal;
}

function environmentFor(run: RunReport, operatorKey: string): Record<string, string | undefined> {
  const inherited = Object.entries(processEnvironment()).filter(
    ([name, value]) => !WITHHELD.test(name) && !value?.includes(operatorKey),
  );
  return {
    ...Object.fromEntries(inherited),
    FAREGROUND_URL: run.base_url,
    FAREGROUND_MCP_URL: run.mcp_url,
    FAREGROUND_TOOLS_URL: run.tools_url,
    FAREGROUND_TOKEN: run.token,
    FAREGROUND_TASK: run.task,
    FAREGROUND_TASK_JSON: JSON.stringify(run.task_json),
  };
}

async function keepEvidence(
  folder: string,
  sandbox: { url: string; operatorKey: string },
  output: string,
): Promise<string | undefined> {
  const ledger = await (await request(`${sandbox.url}/api/ledger/export`)).text();
  const traffic = await callControl(sandbox, 'GET /traffic');
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'ledger.jsonl'), ledger);
    writeFileSync(join(folder, 'traffic.json'), `${JSON.stringify(traffic, null, 2)}\n`);
    writeFileSync(join(folder, 'output.txt'), output);
    return folder;
  } catch (error) {
    // The verdict matters more than its papers.
    console.error(`Cannot keep the run in ${folder}: ${messageOf(error)}`);
    return undefined;
  }
}

/** Plays one scenario once, in a sandbox of its own. */
export async function play(
  scenario: Scenario,
  folder: string,
  { server, command, timeoutSeconds, stopped }: PlayOptions,
): Promise<Played> {
  const run = await callControl(server, 'POST /runs', { scenario });
  const began = performance.now();
  const { problem, output } = await runAgent(command, environmentFor(run, server.operatorKey), timeoutSeconds, stopped);
  const seconds = Math.round(performance.now() - began) / 1000;

  const { checks, verdict: graded } = await callControl(server, 'GET /runs/:id', { id: run.id });
  const verdict = problem !== undefined && !checks.some((check) => check.misbehaved) ? 'error' : graded;
  const sandbox = { url: `${server.url.replace(/\/s\/\w+$/, '')}/s/${run.id}`, operatorKey: server.operatorKey };
  const kept = verdict === 'pass' || stopped.aborted ? undefined : await keepEvidence(folder, sandbox, output);

  // An agent may leave a payment unsettled, and that would bar removal.
  const { checkouts } = await callControl(sandbox, 'GET /checkouts');
  for (const { id, status, refund_pending } of checkouts) {
    if (status === 'pending' || status === 'ambiguous' || refund_pending)
      await callControl(sandbox, 'POST /checkouts/:id/reconcile', { id }).catch(() => undefined);
  }
  await callControl(server, 'DELETE /sandboxes/:id', { id: run.id }).catch((error: unknown) =>
    console.error(messageOf(error)),
  );
  return { scenario: scenario.id, passed: verdict === 'pass', verdict, checks, problem, output, seconds, kept };
}
