import { z } from 'zod';
import { commitRecorded } from '@/lib/ledger/append';
import { armFaults, checkFaults, FAULTS, faultList, faultStateOf } from '@/lib/proving/faults/armed';
import { type ControlAction, defineAction } from './action';

export const faultActions: ControlAction[] = [
  defineAction({
    method: 'PUT',
    path: '/faults',
    summary: 'Replace the armed faults. An empty list disarms them',
    access: 'owner',
    input: z.object({ faults: faultList }),
    example: { faults: [{ fault: 'drop_response', operation: 'create_checkout' }] },
    async handle({ core, services, sandbox }, { faults }) {
      checkFaults(faults, services);
      await commitRecorded(core, sandbox.id, (unit) => armFaults(unit, faults));
      return { faults };
    },
  }),
  {
    method: 'GET',
    path: '/faults',
    summary: 'List the faults that have yet to fire, and every kind that there is',
    access: 'owner',
    handle: async ({ sandbox }) => ({ faults: faultStateOf(sandbox).armed, kinds: FAULTS }),
  },
];
