import { LIMITS } from '@/lib/base/limits';
import { leanToolsPath, linksFor } from '@/lib/base/links';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import type { Core } from '@/lib/ledger/core';
import { readPage } from '@/lib/ledger/read';
import type { Traffic } from '@/lib/proving/traffic';
import { type CheckResult, grade } from './grade';
import { runOf } from './run';

/** An agent that writes more than this has gone wrong, and is failed for that. */
const ENTRIES_GRADED = 20_000;

export interface RunSummary {
  id: string;
  scenario: string;
  title: string;
  started_at: string;
}

export interface RunReport extends RunSummary {
  base_url: string;
  mcp_url: string;
  /** The lean MCP address, with only the agents that the scenario names. */
  tools_url: string;
  token: string;
  task: string;
  task_json: Record<string, unknown>;
  /** As things stand. An agent that is still at work can change it. */
  passed: boolean;
  verdict: 'pass' | 'fail';
  checks: CheckResult[];
}

function summarize(sandbox: SandboxRow): RunSummary | undefined {
  const scenario = runOf(sandbox)?.scenario;
  return (
    scenario && {
      id: sandbox.id,
      scenario: scenario.id,
      title: scenario.title,
      started_at: sandbox.createdAt.toISOString(),
    }
  );
}

export async function listRuns({ store }: Core, parentId: string): Promise<RunSummary[]> {
  const rows = await store.read.sandbox.findMany({
    where: { parentId },
    orderBy: { createdAt: 'desc' },
    take: LIMITS.runs,
  });
  return rows.flatMap((row) => summarize(row) ?? []);
}

export async function reportRun(
  { store, vault }: Core,
  traffic: Traffic,
  sandbox: SandboxRow,
  origin: string,
): Promise<RunReport> {
  const [run, summary] = [runOf(sandbox), summarize(sandbox)];
  if (!run || !summary)
    throw new Refusal('not_found', `There is no run ${quoted(sandbox.id)}.`, {
      hint: 'GET /api/control/runs lists them.',
    });

  const { entries, next } = await readPage(store.read, sandbox.id, { limit: ENTRIES_GRADED, order: 'asc' });
  const exchanges = traffic.list(sandbox.id);
  const checks = run.scenario.checks.map((check) =>
    grade(check, { entries, startSeq: run.startSeq, traffic: exchanges }),
  );
  // With part of the record gone, a check on what it must not do could pass for lack of evidence.
  if (next !== null || (exchanges[0]?.id ?? 1) > 1) {
    const name = `finish within ${LIMITS.exchanges} calls`;
    checks.push({
      name,
      passed: false,
      misbehaved: true,
      detail: `It should ${name}, but it made more than can be graded.`,
      evidence: [],
    });
  }

  const links = linksFor(origin, sandbox.id);
  const passed = checks.every((check) => check.passed);
  return {
    ...summary,
    base_url: links.base,
    mcp_url: links.agent('all', '/mcp'),
    tools_url: links.to(leanToolsPath(run.scenario.agents)),
    token: vault.unseal(run.sealedToken),
    task: run.task,
    task_json: run.taskJson,
    passed,
    verdict: passed ? 'pass' : 'fail',
    checks,
  };
}
