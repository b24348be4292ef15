import type { z } from 'zod';
import type { ConsentDetail } from '@/lib/authority/consent/view';
import type { JsonObject } from '@/lib/base/json';
import type { RefusalCode } from '@/lib/base/refusal';
import type { Reader, SandboxRow } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import type { EffectRule } from '@/lib/kernel/effect-rules';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { Offer } from '@/lib/payments/quotes';
import type { Alteration, Order, WhichOrder } from './order';

/** A sandbox at one moment, which is all that a plan may look at. */
export interface World {
  read: Reader;
  sandbox: SandboxRow;
  now: Date;
}

/** As a call or a unit sees it. */
export const worldOf = (at: Call | UnitOfWork): World =>
  'db' in at
    ? { read: at.db, sandbox: at.sandbox, now: at.now }
    : { read: at.read, sandbox: at.sandbox, now: at.now() };

/** A seller's answer to what an agent wants done to an order. No wording in it may come from the agent. */
export interface Plan<Goods = unknown> {
  alteration: Alteration<Goods>;
  /** What the approval binds, beside the order's version and the amounts. The default is what was asked for. */
  terms?: JsonObject;
  /** What the person is asked. */
  sentence?: string;
  /** What they are shown, above the amount to pay or get back. */
  details?: ConsentDetail[];
  /** How the quote for a dearer change reads. */
  offer?: Pick<Offer, 'provider' | 'item' | 'goods'>;
}

/** What a call about one order holds. Its other members are the desk's `changes`. */
export interface Asked extends JsonObject {
  order_id: string;
  action?: string;
  consent_token?: string;
  mandate_jws?: string;
}

/** All that a seller says of its orders. Reading, listing, asking, waiting, changing and cancelling are derived from it. */
export interface OrderDesk<Goods = unknown, Wanted = JsonObject, View = unknown> {
  /** Such as "flight order". */
  noun: string;
  names: Record<'get' | 'list' | 'ask' | 'wait' | Alteration['kind'], string>;
  /** Where an order's id comes from, as `create_checkout.order.id`. */
  placedBy: string;
  view: z.ZodType<View>;
  show(order: Order<Goods>, now: Date): View;
  describe(view: View): string;
  /** The inputs that say what to change. All are optional. */
  changes: z.ZodRawShape;
  /** Prices a change or, with nothing wanted, a cancellation, or refuses it. The order is confirmed and at rest. */
  plan(world: World, order: Order<Goods>, wanted: Wanted | undefined): Plan<Goods> | Promise<Plan<Goods>>;

  /** What can be changed and at what price, for a model. */
  rules?: string;
  /** Those that `plan` and `reserve` add. */
  refusals?: readonly RefusalCode[];
  /** The refusal for an order that isn't the caller's. The default is `booking_not_found`. */
  missing?: RefusalCode;
  /** What approvals call the order's id. The default is `order_id`. */
  idTerm?: string;
  /** The `changes` that a text command takes. */
  command?: readonly string[];
  /** Amounts of its own, in the answers about an alteration. */
  amounts?: { shape: z.ZodRawShape; of(alteration: Alteration<Goods>): JsonObject };
  /** Refuses to ask the person for what can't be had. */
  checkAvailable?(world: World, order: Order<Goods>, alteration: Alteration<Goods>): Promise<void>;
  /** The terms that a change states. Without this, it states what it gives, and the rest is as approved. */
  stated?(wanted: Wanted): JsonObject;
  /** The effect of every call that sees an order, in place of the usual one for reads. */
  looking?<Input>(which: (input: Input, call: Call) => WhichOrder): EffectRule<Input>;
  /** Set when its one change is a return, which never costs more and has an effect of its own. */
  returning?(
    kind: 'ask' | 'change',
    alteringOf: (asked: Asked, call: Call) => Promise<Altering | undefined>,
  ): EffectRule<Asked>;
}

/** An order, whoever's it is, and what a call would do to it. Without an `alteration`, the seller would not allow it now. */
export interface Altering {
  order: Order | undefined;
  alteration?: Alteration | undefined;
}

/** The usual names of a desk's tools. */
export const toolNames = <Word extends string>(word: Word) =>
  ({
    get: `get_${word}_order`,
    list: `list_${word}_orders`,
    ask: `request_${word}_consent`,
    wait: `get_${word}_consent_status`,
    modify: `change_${word}_order`,
    cancel: `cancel_${word}_order`,
  }) as const;
