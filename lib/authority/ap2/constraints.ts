import type { DurationLikeObject } from 'luxon';
import { z } from 'zod';
import { DAY_MS } from '@/lib/base/clock';
import { floorToMinor } from '@/lib/base/money';
import { quoted, Refusal } from '@/lib/base/refusal';
import {
  type ClosedPayment,
  currency,
  day,
  instrument,
  isMerchant,
  type MandateKind,
  type Merchant,
  namedMerchant,
} from './content';
import { fillsExactly, type Item } from './line-items';

/** The purchase that constraints are held against. */
export interface Purchase {
  merchant: Merchant;
  /** The checkout's lines: one quote, or a basket's variants. */
  items: Item[];
  payment: ClosedPayment;
  /** True when a list of acceptable items that looks empty may not be. */
  itemsWithheld: boolean;
  isOpenCheckout(hash: string): boolean;
}

/** What depends on the time or on earlier purchases. Checkout judges it, once it has looked for a retry. */
export interface Bounds {
  currency?: string;
  leastMinor?: number;
  mostMinor?: number;
  budgetMinor?: number;
  recurrence?: { apart: DurationLikeObject | undefined; times: number | undefined };
  notBeforeMs?: number;
  notAfterMs?: number;
}

type Rule = (given: { type: string }, purchase: Purchase) => Bounds | undefined;

export const outOfScope = (message: string): Refusal => new Refusal('mandate_scope_mismatch', message);
export const unresolved = (message: string): Refusal => new Refusal('unresolved_constraint', message);

function rule<Shape extends z.ZodRawShape>(
  shape: Shape,
  apply: (constraint: z.output<z.ZodObject<Shape>>, purchase: Purchase) => Bounds | undefined,
): Rule {
  const schema = z.object(shape);
  return (given, purchase) => {
    const parsed = schema.safeParse(given);
    if (parsed.success) return apply(parsed.data, purchase);
    throw unresolved(`In ${given.type}, ${parsed.error.issues[0]?.path.join('.')} is missing or malformed.`);
  };
}

const sellerAllowed = rule({ allowed: z.array(namedMerchant) }, ({ allowed }, { merchant }) => {
  if (allowed.some((named) => isMerchant(named, merchant))) return undefined;
  throw new Refusal('merchant_mismatch', `${merchant.id} is not among the sellers that the open mandate discloses.`);
});

const APART = {
  ON_DEMAND: undefined,
  DAILY: { days: 1 },
  WEEKLY: { weeks: 1 },
  BIWEEKLY: { weeks: 2 },
  MONTHLY: { months: 1 },
  QUARTERLY: { months: 3 },
  ANNUALLY: { years: 1 },
};

const wantedItem = z.object({ acceptable_items: z.array(z.object({ id: z.string() })), quantity: z.int().min(1) });

const RULES: Record<string, Rule> = {
  'checkout.allowed_merchants': sellerAllowed,
  'checkout.line_items': rule({ items: z.array(wantedItem) }, ({ items: wanted }, { items, itemsWithheld }) => {
    const requirements = wanted.map(({ acceptable_items: acceptable, quantity }) => {
      const ids = new Set(acceptable.map(({ id }) => id));
      return { quantity, accepts: (id: string) => ids.has(id) || (ids.size === 0 && !itemsWithheld) };
    });
    const stray = items.find(({ id }) => !requirements.some(({ accepts }) => accepts(id)));
    if (stray) throw outOfScope(`${stray.id} is not among the items that checkout.line_items discloses.`);
    if (fillsExactly(requirements, items)) return undefined;
    throw outOfScope('The quantities that checkout.line_items asks for are not those that the checkout holds.');
  }),
  'payment.allowed_payees': sellerAllowed,
  'payment.allowed_payment_instruments': rule({ allowed: z.array(instrument) }, ({ allowed }, { payment }) => {
    const used = payment.payment_instrument;
    if (allowed.some(({ id, type }) => id === used.id && type === used.type)) return undefined;
    throw outOfScope(`The instrument ${quoted(used.id)} is not among those that the open mandate discloses.`);
  }),
  'payment.allowed_pisps': () => {
    throw unresolved('payment.allowed_pisps cannot be met, because no payment initiation provider takes part here.');
  },
  'payment.reference': rule({ conditional_transaction_id: z.string() }, (constraint, { isOpenCheckout }) => {
    if (isOpenCheckout(constraint.conditional_transaction_id)) return undefined;
    throw outOfScope('payment.reference names another open checkout mandate than the one presented.');
  }),
  'payment.amount_range': rule({ currency, max: z.int().min(1), min: z.int().optional() }, (range) => ({
    currency: range.currency,
    leastMinor: range.min,
    mostMinor: range.max,
  })),
  // Unlike every other amount in AP2, this one is in major units.
  'payment.budget': rule({ currency, max: z.number().positive() }, (budget) => ({
    currency: budget.currency,
    budgetMinor: floorToMinor(budget.max, budget.currency),
  })),
  'payment.agent_recurrence': rule(
    { frequency: z.enum(Object.keys(APART) as (keyof typeof APART)[]), max_occurrences: z.int().min(1).optional() },
    ({ frequency, max_occurrences: times }) => ({ recurrence: { apart: APART[frequency], times } }),
  ),
  'payment.execution_date': rule({ not_before: day.optional(), not_after: day.optional() }, (window) => {
    const { not_before: first, not_after: last } = window;
    return {
      notBeforeMs: first === undefined ? undefined : Date.parse(first),
      notAfterMs: last === undefined ? undefined : Date.parse(last) + (last.includes('T') ? 0 : DAY_MS - 1),
    };
  }),
};

const REQUIRED = { checkout: 'checkout.line_items', payment: 'payment.reference' };

/** Refuses a constraint that is unknown or broken, and returns the bounds that are left to judge. */
export function applyConstraints(kind: MandateKind, constraints: { type: string }[], purchase: Purchase): Bounds[] {
  if (!constraints.some(({ type }) => type === REQUIRED[kind]))
    throw unresolved(`An open ${kind} mandate must have the constraint ${REQUIRED[kind]}.`);
  return constraints.flatMap((constraint) => {
    const apply = constraint.type.startsWith(`${kind}.`) ? RULES[constraint.type] : undefined;
    if (apply) return apply(constraint, purchase) ?? [];
    throw unresolved(
      `The open ${kind} mandate has the constraint ${quoted(constraint.type)}, which is not known here.`,
    );
  });
}
