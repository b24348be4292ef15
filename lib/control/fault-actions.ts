import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import {
  armFaults,
  checkFaults,
  type Fault,
  faultKinds,
  faultList,
  faultSchema,
  faultStateOf,
} from '@/lib/faults/armed';
import type { Service } from '@/lib/kernel/operation';
import { commitRecorded } from '@/lib/ledger/append';
import { marketOf } from '@/lib/sandbox/market';
import { ownerAction } from './action';

const lastingEffect = z.object({ fault: z.string(), description: z.string() });

function lastingEffects(sandbox: SandboxRow, services: readonly Service[]): z.output<typeof lastingEffect>[] {
  const { sellers, takenSeats, flights = {} } = marketOf(sandbox);
  const ofSellers = Object.entries(sellers).flatMap(([id, { soldOut, markup }]) => {
    const name = services.find(({ merchantId }) => merchantId === id)?.name ?? id;
    const dearer = { fault: 'price_change', description: `${name} charges ${Math.round((markup - 1) * 100)}% more.` };
    return [
      ...(soldOut ? [{ fault: 'sold_out', description: `${name} has nothing to sell.` }] : []),
      ...(markup === 1 ? [] : [dearer]),
    ];
  });
  const ofSeats = Object.entries(takenSeats).map(([pnr, seats]) => ({
    fault: 'seat_taken',
    description: `Other passengers have ${seats.join(', ')} on the flight of ${pnr}.`,
  }));
  const ofFlights = Object.entries(flights).map(([flight, upset]) =>
    upset === 'cancelled'
      ? { fault: 'flight_cancelled', description: `The flight ${flight} is off sale.` }
      : { fault: 'schedule_change', description: `The flight ${flight} is sold as moved by ${upset} minutes.` },
  );
  return [...ofSellers, ...ofSeats, ...ofFlights];
}

function without(armed: Fault[], unwanted: Fault): Fault[] {
  const at = armed.findIndex((fault) => isDeepStrictEqual({ ...fault, times: unwanted.times }, unwanted));
  return armed.filter((_, index) => index !== at);
}

export const faultActions = {
  'PUT /faults': ownerAction({
    summary: 'Replace the armed faults. An empty list disarms them',
    input: z.object({ faults: faultList }),
    output: z.object({ faults: z.array(faultSchema) }),
    example: { faults: [{ fault: 'drop_response', operation: 'create_checkout' }] },
    async handle({ core, services, sandbox }, { faults }) {
      checkFaults(faults, services);
      await commitRecorded(core, sandbox.id, (unit) => armFaults(unit, faults));
      return { faults };
    },
  }),
  'POST /faults': ownerAction({
    summary: 'Arm or disarm some faults, and leave the others as they now stand',
    input: z.object({
      arm: faultList.describe('They join any that are armed.').default([]),
      disarm: faultList.describe('Each takes away one like it, however many times that has left.').default([]),
    }),
    output: z.object({ faults: z.array(faultSchema) }),
    example: { arm: [{ fault: 'drop_response', operation: 'create_checkout' }] },
    handle({ core, services, sandbox }, { arm, disarm }) {
      checkFaults(arm, services);
      return commitRecorded(core, sandbox.id, async (unit) => {
        const faults = [...disarm.reduce(without, faultStateOf(unit.sandbox).armed), ...arm];
        if (faults.length > LIMITS.faults)
          throw new Refusal('state_conflict', `At most ${LIMITS.faults} faults can be armed.`);
        await armFaults(unit, faults);
        return { faults };
      });
    },
  }),
  'GET /faults': ownerAction({
    summary: 'List the faults that have yet to fire, and every kind that there is',
    output: z.object({
      faults: z.array(faultSchema),
      lasting: z.array(lastingEffect).describe('What faults that have fired still do.'),
      kinds: z.record(z.string(), z.object({ effect: z.string(), strikes: z.array(z.string()).optional() })),
    }),
    handle: async ({ sandbox, services }) => ({
      faults: faultStateOf(sandbox).armed,
      lasting: lastingEffects(sandbox, services),
      kinds: faultKinds(services),
    }),
  }),
  'DELETE /faults/lasting': ownerAction({
    summary: 'End what fired faults still do to prices, stock and seats. Bookings and armed faults are kept',
    output: z.object({ ended: z.array(lastingEffect) }),
    handle: ({ core, services, sandbox }) =>
      commitRecorded(core, sandbox.id, async (unit) => {
        const ended = lastingEffects(unit.sandbox, services);
        await unit.updateSandbox({ market: null });
        if (ended.length > 0) unit.record('faults.ended', { faults: ended.map(({ fault }) => fault) });
        return { ended };
      }),
  }),
};
