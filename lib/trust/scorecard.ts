import { EmbeddedJWK, jwtVerify } from 'jose';
import { Refusal } from '@/lib/base/refusal';
import { JWS_TYPE } from '@/lib/crypto/jws-types';
import type { Reader } from '@/lib/db/client';
import type { Core } from '@/lib/ledger/core';

const LATEST = 'latest';

/** Serves only what the signature covers. That shows it unchanged since the audit, not who audited: anyone can run their own. */
export async function publishScorecard({ store, clock }: Core, jws: string): Promise<object> {
  const { payload } = await jwtVerify(jws, EmbeddedJWK, {
    typ: JWS_TYPE.scorecard,
    requiredClaims: ['results', 'passed', 'failed', 'sandbox', 'chain'],
  }).catch(() => {
    throw new Refusal('request_invalid', 'jws is not a scorecard signed by the key in its header.', {
      hint: 'Send the jws from "fareground audit --json".',
    });
  });
  const scorecard = { ...payload, jws };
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
