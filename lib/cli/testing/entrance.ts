import { hideSecrets } from '@/lib/base/secrets';
import { UsageError } from '@/lib/cli/usage-error';
import { splitJws } from '@/lib/crypto/compact-jws';
import { varies } from '@/lib/draws/source';
import { controlOf } from '@/lib/harness/client';
import type { Fareground } from '@/lib/harness/fareground';
import type { Skipped } from '@/lib/harness/folder/saved-runs';
import { describeSkipped } from '@/lib/harness/reports/summary';
import type { Playable } from '@/lib/harness/runner';
import { lackOf, type Via } from '@/lib/runs/ways';

interface EntranceFlags {
  via?: Via;
  agentToken?: string[];
  vary?: string | undefined;
  model?: string | undefined;
  url?: string;
}

/** Parts the scenarios that can be played by `--via` from those that need what it lacks. */
export async function playableVia(
  chosen: Playable[],
  { via, vary, model }: EntranceFlags,
  server: () => Promise<Fareground>,
): Promise<{ scenarios: Playable[]; skipped?: Skipped }> {
  if (!via) return { scenarios: chosen };
  if (model !== undefined) throw new UsageError("--via is for your own code, but --model is given Fareground's tools.");
  const [scenarios, skipped]: [Playable[], Skipped] = [[], []];
  for (const one of chosen) {
    const reason =
      lackOf(via, one) ?? (varies(one) ? lackOf(via, await (await server()).draw(one.given, { vary })) : undefined);
    if (reason) skipped.push({ scenario: one.id, reason });
    else scenarios.push(one);
  }
  if (scenarios.length === 0 && skipped.length > 0)
    throw new UsageError(`--via ${via} leaves no scenario to run.`, ...describeSkipped({ skipped }));
  return { scenarios, skipped };
}

/** The id of each `--agent-token`. Two jobs can't share one, since it reaches one run at a time. */
export async function agentTokenIdsOf(
  { agentToken: tokens, url }: EntranceFlags,
  jobs: number,
  server: () => Promise<Fareground>,
): Promise<string[] | undefined> {
  if (!tokens) return undefined;
  hideSecrets(tokens);
  if (url === undefined) throw new UsageError('--agent-token needs --url, the server that issued it.');
  const ids = [...new Set(tokens.map((token) => String(splitJws(token)?.claims.jti)))];
  if (ids.length < jobs)
    throw new UsageError(`${jobs} jobs need as many different --agent-token, and there are ${ids.length}.`);
  const fg = await server();
  for (const id of ids) {
    const found = await controlOf(fg.url, fg.operatorKey)('GET /tokens/:id', { id }).catch(() => undefined);
    if (found?.status !== 'active')
      throw new UsageError(`An --agent-token is not an active agent token of ${fg.url}. Make one on its Connect page.`);
  }
  return ids;
}
