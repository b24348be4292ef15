import { EmbeddedJWK, jwtVerify } from 'jose';
import { z } from 'zod';
import { invalidRequest } from '@/lib/base/refusal';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import type { Reader } from '@/lib/db/client';
import type { Core } from '@/lib/ledger/append';

const LATEST = 'latest';

/** Loose, because the auditor is a program of its own, and whatever else it signed is published too. */
export const publishedScorecard = z.looseObject({
  sandbox: z.looseObject({ id: z.string(), base_url: z.string() }).describe('Where the audit ran.'),
  chain: z.looseObject({ verified: z.boolean(), entries: z.int() }),
  passed: z.int(),
  failed: z.int(),
  results: z.array(z.looseObject({ id: z.string(), title: z.string(), passed: z.boolean() })),
  jws: z.string().describe("All of the above, signed by the auditor's own key, which is in its header."),
});

/** Serves only what the signature covers. That shows it unchanged since the audit, not who audited: anyone can run their own. */
export async function publishScorecard(
  { store, clock }: Core,
  jws: string,
): Promise<z.output<typeof publishedScorecard>> {
  const scorecard = await jwtVerify(jws, EmbeddedJWK, { typ: JWS_TYPE.scorecard })
    .then(({ payload }) => publishedScorecard.parse({ ...payload, jws }))
    .catch(() => {
      throw invalidRequest(
        'jws is not a scorecard signed by the key in its header.',
        'Send the jws from "fareground audit --json".',
      );
    });
  const data = { json: JSON.stringify(scorecard), createdAt: clock() };
  await store.commitShared(({ db }) =>
    db.scorecard.upsert({ where: { id: LATEST }, create: { id: LATEST, ...data }, update: data }),
  );
  return scorecard;
}

export async function latestScorecard(read: Reader): Promise<object | undefined> {
  const row = await read.scorecard.findUnique({ where: { id: LATEST } });
  return row ? (JSON.parse(row.json) as object) : undefined;
}
