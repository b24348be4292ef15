import { z } from 'zod';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { describeStatus } from './request';
import { CONSENT_STATUSES, statusOf } from './view';
import { awaitDecision, waitSecondsField } from './wait';

interface Naming<Name extends string> {
  name: Name;
  title: string;
  description: string;
  /** The operation that makes the request. */
  askedWith: string;
}

/** A seller's operation that tells an agent how its request for consent stands. */
export const consentStatusOperation = <Name extends string>({ askedWith, ...naming }: Naming<Name>) =>
  defineOperation({
    ...naming,
    input: z.object({ consent_id: idField(`From ${askedWith}.`), wait_seconds: waitSecondsField }),
    output: z.object({ status: z.enum(CONSENT_STATUSES) }),
    example: () => ({ consent_id: '<consent_id>' }),
    inputsFrom: { consent_id: `${askedWith}.consent_id` },
    authority: 'agent',
    safety: 'read',
    effects: [],
    refusals: ['not_found'],
    command: ['consent_id', 'wait_seconds'],
    summarize: ({ status }) => describeStatus(status),
    handle: async ({ consent_id, wait_seconds }, call) => ({
      status: statusOf(await awaitDecision(call, consent_id, wait_seconds), call.now()),
    }),
  });
