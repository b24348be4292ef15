import { SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import type { ConsentRow } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import { integerField } from '@/lib/kernel/input/fields';
import { ownConsent } from './request';
import { statusOf, tellStatus } from './view';

/** The decision may be made at another instance, so the store is the only place to learn of it. */
const LOOK_EVERY_MS = 100;

/** A run's person takes a turn at each pause, and needs no more than these to decide, or to let a request expire. */
const SCRIPTED_TURNS = 4;

export const waitSecondsField = integerField(
  `Waits for it, up to ${LIMITS.waitSeconds}.`,
  0,
  LIMITS.waitSeconds,
).optional();

/** The caller's request, as soon as it is no longer pending, or as it stands after `seconds` of real time. */
export async function awaitDecision(call: Call, consentId: string, seconds = 0): Promise<ConsentRow> {
  const deadline = performance.now() + Math.min(seconds, call.maxWaitSeconds) * SECOND_MS;
  for (let looks = 0; ; looks += 1) {
    const consent = await ownConsent(call, consentId);
    if (statusOf(consent, call.now()) !== 'pending' || performance.now() >= deadline) {
      tellStatus(call, consent);
      return consent;
    }
    await call.pause(call.sandbox.run !== null && looks < SCRIPTED_TURNS ? 0 : LOOK_EVERY_MS);
  }
}
