import { z } from 'zod';
import { commitRecorded } from '@/lib/ledger/append';
import { armFaults, checkFaults, FAULTS, faultList, faultSchema, faultStateOf } from '@/lib/proving/faults/armed';
import { defineAction } from './action';

export const faultActions = [
  defineAction({
    method: 'PUT',
    path: '/faults',
    summary: 'Replace the armed faults. An empty list disarms them',
    access: 'owner',
    input: z.object({ faults: faultList }),
    output: z.object({ faults: z.array(faultSchema) }),
    example: { faults: [{ fault: 'drop_response', operation: 'create_checkout' }] },
    async handle({ core, services, sandbox }, { faults }) {
      checkFaults(faults, services);
      await commitRecorded(core, sandbox.id, (unit) => armFaults(unit, faults));
      return { faults };
    },
  }),
  defineAction({
    method: 'GET',
    path: '/faults',
    summary: 'List the faults that have yet to fire, and every kind that there is',
    access: 'owner',
    output: z.object({
      faults: z.array(faultSchema),
      kinds: z.record(z.string(), z.object({ effect: z.string(), strikes: z.array(z.string()).optional() })),
    }),
    handle: async ({ sandbox }) => ({ faults: faultStateOf(sandbox).armed, kinds: FAULTS }),
  }),
];
