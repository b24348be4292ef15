import { setTimeout as sleep } from 'node:timers/promises';
import { addSeconds } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { linksFor } from '@/lib/base/links';
import { unlessRefused } from '@/lib/base/refusal';
import { REMOVED } from '@/lib/db/batch';
import type { Call } from '@/lib/kernel/call';
import type { Faults, Invocation, Kernel, Requester } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import { operationsOf, type Service } from '@/lib/kernel/operation';
import { commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { faultStateOf, saveFaultState } from './armed';

/** After this long, an instance that began to land a call is taken to have died. Landing it again is only a repeat. */
const LEASE_SECONDS = 10;
const POLL_MS = 20;

/** All that it takes to make the call again, from any instance. */
interface Held
  extends Pick<Invocation, 'protocol' | 'repairs' | 'sent' | 'late'>,
    Pick<Requester, 'address' | 'authorization'> {
  origin: string;
  agent: string;
  operation: string;
  input: unknown;
  exercise: unknown;
  terms: string;
}

export interface LateCalls extends Pick<Faults, 'land'> {
  /** Gives what stores the call, or nothing for one that could only be refused. */
  holding(call: Call, invocation: Invocation): Promise<((unit: UnitOfWork) => Promise<void>) | undefined>;
}

const countLate = (unit: UnitOfWork, more: number): Promise<void> =>
  saveFaultState(unit, { late: (faultStateOf(unit.sandbox).late ?? 0) + more });

/** Counts seconds that were waited, but did not pass, towards this sandbox's late calls. */
export async function bringForward({ db, sandbox }: UnitOfWork, seconds: number): Promise<void> {
  for (const { id, dueAt } of await db.lateCall.findMany({ where: { sandboxId: sandbox.id } }))
    await db.lateCall.updateMany({ where: { id }, data: { dueAt: addSeconds(dueAt, -seconds) } });
}

/** The calls that a gateway timeout holds back. Each goes through the whole pipeline when it lands. */
export function createLateCalls(kernelOf: () => Kernel, services: readonly Service[]): LateCalls {
  async function deliver(kernel: Kernel, sandboxId: string, held: Held): Promise<void> {
    const { origin, address, authorization, agent, operation: name, input, exercise, terms, ...rest } = held;
    const service = services.find(({ id }) => id === agent);
    const named = operationsOf(service ? [service] : []).filter((offered) => offered.name === name);
    // Duffel's come last, and share the names of those that they stand for.
    const operation = named.at(rest.protocol === 'duffel' ? -1 : 0);
    if (!service || !operation) return;
    const sandbox = await findSandbox(kernel.store.read, sandboxId);
    const requester = { sandbox, links: linksFor(origin, sandboxId), address, authorization, hangUp: () => undefined };
    const asked = { operation, input, exercise };
    await invoke(kernel, { ...rest, requester, service, asked, negotiate: async () => terms });
  }

  return {
    async holding(call, { requester, protocol, service, asked, repairs, sent }) {
      const { clock, vault, newId, script } = kernelOf();
      const terms = await unlessRefused(() => call.negotiate());
      if ('refusal' in asked || terms === undefined) return undefined;
      const { links, address, authorization, sandbox } = requester;
      const held: Held = {
        ...{ protocol, repairs, sent, terms, address, authorization, origin: links.origin, agent: service.id },
        ...{ operation: asked.operation.name, input: asked.input, exercise: asked.exercise },
        late: { knew: script.newestEvent(sandbox) },
      };
      const data = {
        id: newId('late'),
        sandboxId: sandbox.id,
        sealed: vault.seal(JSON.stringify(held)),
        dueAt: addSeconds(clock(), LIMITS.lateSeconds),
        leasedUntil: new Date(0),
      };
      return (unit) => unit.db.lateCall.createMany({ data }).then(() => countLate(unit, 1));
    },

    async land(only, which) {
      const kernel = kernelOf();
      const { store, clock, vault } = kernel;
      while ((await store.read.lateCall.count({ where: { sandboxId: only } })) > 0) {
        const next = await store.read.lateCall.findFirst({
          where: {
            sandboxId: only,
            sandbox: { ownerId: { not: REMOVED } },
            ...(which === 'due' && { dueAt: { lte: clock() } }),
          },
          orderBy: { dueAt: 'asc' },
        });
        if (!next) return;
        const { id, sandboxId, sealed } = next;
        const claimed = await store.commit(sandboxId, ({ db }) =>
          db.lateCall.updateMany({
            where: { id, leasedUntil: { lte: clock() } },
            data: { leasedUntil: addSeconds(clock(), LEASE_SECONDS) },
          }),
        );
        // Whoever comes after it must not overtake it.
        if (claimed.count === 0) {
          await sleep(POLL_MS);
          continue;
        }
        await deliver(kernel, sandboxId, JSON.parse(vault.unseal(sealed)) as Held);
        await commitRecorded(kernel, sandboxId, async (unit) =>
          countLate(unit, -(await unit.db.lateCall.deleteMany({ where: { id } })).count),
        );
      }
    },
  };
}
