import type { CardReader } from '@/lib/authority/cards';
import { authorizationOf } from '@/lib/authority/visitors';
import { DAY_MS } from '@/lib/base/clock';
import { formatMoney } from '@/lib/base/money';
import { Refusal, type RefusalError } from '@/lib/base/refusal';
import { pruning } from '@/lib/db/prune';
import type { Kernel, Requester } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Service } from '@/lib/kernel/operation';
import type { OperationName, OutputOf } from '@/lib/registry/operation-types';
import { patternsOf, type StorePattern } from '@/lib/scenarios/patterns';

const MAX_RECORDS = 20_000;
const RECORD_DAYS = 7;

export interface Parts {
  kernel: Kernel;
  services: readonly Service[];
  readCard: CardReader;
}

export interface Line {
  id: string;
  title: string;
  quantity: number;
  priceMinor: number;
  currency: string;
}

/** All that a visitor has chosen and not yet bought. */
export interface Cart {
  lines: Line[];
  flights: { id: string; fare: string; title: string; priceMinor: number; currency: string; departs: number }[];
  /** What was last typed into the forms, by field. */
  typed: Record<string, string>;
  /** The one checkout that may be paid, so that an older tab can't buy the same cart again. */
  checkout?: string | undefined;
  /** A seller's words that came with a form's answer, for the page that follows it. */
  notice?: string | undefined;
}

/** An operation said no or, without an `error`, its answer was lost. */
export class Stopped extends Error {
  constructor(readonly error?: RefusalError) {
    super(error?.message);
  }
}

/** One request to the store. */
export class Visit {
  cart: Cart = { lines: [], flights: [], typed: {} };
  /** Each amount on the page, which a run keeps so that an agent may repeat it. */
  readonly shown: { price_minor: number; currency: string }[] = [];
  notice: string | undefined;

  constructor(
    readonly parts: Parts,
    readonly requester: Requester,
    readonly who: { name: string; actor: string },
    /** The query, or the form. */
    readonly fields: Record<string, string>,
    readonly id: string,
  ) {}

  /** A path, so that links hold whichever name the server was reached by. */
  to(path = '', query: Record<string, string | number | undefined> = {}): string {
    const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
    return `${new URL(this.requester.links.to('/store')).pathname}${path}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
  }

  text(name: string): string | undefined {
    return this.fields[name]?.trim() || undefined;
  }

  /** What is no number stays text, for the operation to refuse. */
  number(name: string): number | string | undefined {
    const text = this.text(name);
    return text && /^\d{1,9}$/.test(text) ? Number(text) : text;
  }

  money(minor: number, currency: string): string {
    this.shown.push({ price_minor: minor, currency });
    return formatMoney(minor, currency);
  }

  has(pattern: StorePattern): boolean {
    return patternsOf(this.requester.sandbox).includes(pattern);
  }

  /** Outside a run, looking and pricing are a stranger's, and so keep a stranger's limits. */
  async call<Name extends OperationName>(
    name: Name,
    input: object,
    { mandateId, feePercent, done }: Calling<OutputOf<Name>> = {},
  ): Promise<OutputOf<Name>> {
    const { kernel, services } = this.parts;
    const service = services.find(({ operations }) => operations.some((one) => one.name === name));
    const operation = service?.operations.find((one) => one.name === name);
    if (!service || !operation) throw new Refusal('not_found', 'This store does not sell that.');
    const { sandbox } = this.requester;
    const isStranger = operation.authority === 'anyone' && sandbox.run === null;
    let isLost = false;
    const requester: Requester = {
      ...this.requester,
      authorization: isStranger
        ? undefined
        : authorizationOf(kernel.vault, { sandboxId: sandbox.id, ...this.who, mandateId }),
      hangUp() {
        isLost = true;
      },
    };
    const asked = { operation, input: JSON.parse(JSON.stringify(input)) };
    const outcome = await invoke(kernel, { requester, protocol: 'web', service, asked, feePercent });
    if (outcome.ok) await done?.(outcome.output as OutputOf<Name>);
    if (isLost || !outcome.ok) throw new Stopped(isLost || outcome.ok ? undefined : outcome.error);
    if (typeof outcome.output.description === 'string') this.notice = outcome.output.description;
    return outcome.output as OutputOf<Name>;
  }

  private keyOf(id: string): { id: string; sandboxId: string } {
    const sandboxId = this.requester.sandbox.id;
    return { id: this.parts.kernel.vault.keyedHash('store record', `${sandboxId} ${this.who.actor} ${id}`), sandboxId };
  }

  /** Finds only this visitor's. */
  async load<Contents>(id: string): Promise<Contents | undefined> {
    const row = await this.parts.kernel.store.read.storeRecord.findUnique({ where: this.keyOf(id) });
    return row ? (JSON.parse(row.contents) as Contents) : undefined;
  }

  async save(id: string, contents: object): Promise<void> {
    const { store, clock } = this.parts.kernel;
    const [where, data] = [this.keyOf(id), { contents: JSON.stringify(contents), storedAt: clock() }];
    await store.commit(where.sandboxId, async ({ db }) => {
      if ((await db.storeRecord.updateMany({ where, data })).count > 0) return;
      if ((await db.storeRecord.count({ where: { sandboxId: where.sandboxId } })) >= MAX_RECORDS)
        throw new Refusal('state_conflict', `The store holds ${MAX_RECORDS} carts and checkouts, which is its limit.`);
      await db.storeRecord.createMany({ data: { ...where, ...data } });
    });
  }

  keep(changes: Partial<Cart>): Promise<void> {
    return this.save('cart', Object.assign(this.cart, changes));
  }
}

interface Calling<Output> {
  mandateId?: string | undefined;
  feePercent?: number | undefined;
  /** Runs when it succeeded, even if its answer is then lost. */
  done?(output: Output): Promise<void>;
}

export const pruneStoreRecords = pruning('storeRecord', (now) => ({
  storedAt: { lt: new Date(now.getTime() - RECORD_DAYS * DAY_MS) },
}));
