import { z } from 'zod';
import {
  awaitDecision,
  describeOpened,
  describeStatus,
  type OpenedConsent,
  openedConsent,
  requestConsent,
  waitSecondsField,
} from '@/lib/authority/consent/request';
import { CONSENT_REFUSALS } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { CONSENT_STATUSES, type ConsentStatus, statusOf } from '@/lib/authority/consent/view';
import { LIMITS } from '@/lib/base/limits';
import { describeMoney } from '@/lib/base/money';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { type Call, identified } from '@/lib/kernel/call';
import { choiceField, idField, integerField, tokenField } from '@/lib/kernel/input/fields';
import { pageOf } from '@/lib/kernel/paging';
import { defineSpelled, type Fields, type Spelling } from '@/lib/kernel/spelling';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import type { Commerce, Seller } from '@/lib/payments/seller';
import { alterOrder, quoteDifference } from './alter';
import { type Asked, type OrderDesk, worldOf } from './desk';
import { altering, listing, lookingAt } from './effects';
import { feeOf } from './lifecycle';
import { type Alteration, findOrder, type Order, readOrder } from './order';
import { ownOrder, planFor, wantedBy } from './plan';

const PAGE = 20;
/** A lean list of more orders than this has a line for each. */
const MAX_LEAN_IN_FULL = 3;

const amountFields = {
  fee_minor: z.int().describe('What your person loses by it. The other amounts allow for it.'),
  refund_minor: z.int().describe('What comes back. It restores no budget.'),
  difference_minor: z.int().describe('What a change costs or, below zero, takes off the price.'),
  currency: z.string(),
};
type Amounts = z.output<z.ZodObject<typeof amountFields>>;
type OwnAmounts<Desk> = Desk extends { amounts: { shape: infer Shape extends z.ZodRawShape } }
  ? Shape
  : Record<never, never>;

/**
 * Reading, listing, asking for consent, waiting, changing and cancelling, for any seller with a desk. Without a `spelling`,
 * every seller's take and give the same fields, which is what a protocol wants.
 */
export function orderOperations<Desk extends OrderDesk, const As extends Spelling = Record<never, never>>(
  commerce: Commerce,
  seller: Seller & { orders: Desk },
  spelling = {} as As,
) {
  const desk: OrderDesk = seller.orders;
  const [names, view, changes]: [Desk['names'], Desk['view'], Desk['changes']] = [desk.names, desk.view, desk.changes];
  const { noun, placedBy, returning, missing = 'booking_not_found', refusals = [], command = [] } = desk;
  const word = (field: string): string => spelling[field] ?? field;
  const verb = returning ? 'return' : 'change';
  const order_id = idField(`From ${names.list} or ${placedBy.split('.')[0]}.`);
  const amounts = { ...amountFields, ...(desk.amounts?.shape as OwnAmounts<Desk>) };
  const seeing = desk.looking ? [lookingAt(seller)] : [];
  const amountsOf = ({ currency }: Order, alteration: Alteration): Amounts => ({
    fee_minor: feeOf(alteration),
    refund_minor: alteration.refundMinor,
    difference_minor: alteration.differenceMinor,
    currency,
    ...desk.amounts?.of(alteration),
  });

  const get = defineSpelled(spelling, {
    name: names.get as Desk['names']['get'],
    title: `Read a ${noun}`,
    description: `Read a ${noun} of yours as it now stands, with its terms and history.`,
    input: { order_id },
    output: { order: view },
    example: { order_id: `<${word('order_id')}>` },
    inputsFrom: { order_id: placedBy },
    authority: 'agent',
    safety: 'read',
    effects: [lookingAt(seller)],
    refusals: [missing],
    command: ['order_id'],
    summarize: ({ order }) => desk.describe(order),
    handle: async (asked: Asked, call, spell) =>
      spell({ order: desk.show(await ownOrder(call, call.read, seller, asked.order_id), call.now()) }),
  });

  const list = defineSpelled(spelling, {
    name: names.list as Desk['names']['list'],
    title: `List your ${noun}s`,
    description: `List your ${noun}s, newest first.`,
    input: {
      after: idField('The next of the page before.').optional(),
      limit: integerField(`Default ${PAGE}.`, 1, LIMITS.listedRows).default(PAGE),
    },
    output: { orders: z.array(view), next: z.string().nullable().describe('Null on the last page.') },
    example: {},
    inputsFrom: {},
    authority: 'agent',
    safety: 'read',
    effects: [listing(seller)],
    refusals: [],
    command: ['after'],
    summarize: ({ orders, next }: { orders: unknown[]; next: string | null }) =>
      [...orders.map(desk.describe), ...(next ? [`For more: ${names.list} ${next}`] : [])].join('\n') ||
      `You have no ${noun}s at ${seller.name}.`,
    lean(page: Fields) {
      const orders = page[word('orders')] as unknown[];
      if (orders.length <= MAX_LEAN_IN_FULL) return page;
      return { ...page, [word('orders')]: orders.map(desk.describe), details: `Read one with ${names.get}.` };
    },
    async handle({ after, limit }: { after?: string; limit: number }, call, spell) {
      const { rows, next } = await ownOrders(call, seller, limit, after);
      return spell({ orders: rows.map((row) => desk.show(readOrder(row), call.now())), next });
    },
  });

  const ask = defineSpelled(spelling, {
    name: names.ask as Desk['names']['ask'],
    title: `Ask to ${verb} or cancel a ${noun}`,
    description: `Ask your person to approve a ${verb} or cancellation of a ${noun}. ${desk.rules ?? ''} Gives the amounts and a token. Wait with ${names.wait}. After a no, stop.`,
    input: {
      action: choiceField<Desk['names']['modify' | 'cancel']>('The tool to call next.', [names.modify, names.cancel], {
        [verb]: names.modify,
        modify: names.modify,
        cancel: names.cancel,
      }),
      order_id,
      ...changes,
    },
    output: {
      ...openedConsent.shape,
      ...amounts,
      quote_id: z.string().describe('For a dearer change: the quote that it needs a mandate for.').optional(),
    },
    example: { action: names.cancel, order_id: `<${word('order_id')}>` },
    inputsFrom: { action: 'person', order_id: placedBy },
    authority: 'agent',
    safety: 'change',
    effects: [...seeing, altering('ask', seller, 'modify'), altering('ask', seller, 'cancel')],
    refusals: [missing, 'state_conflict', ...refusals, 'consent_limit_reached'],
    command: ['action', 'order_id', ...command],
    summarize: (consent: Fields & OpenedConsent) =>
      `${describeOpened(consent, word('consent_id'))}${consent.quote_id ? `, with a mandate for the quote ${consent.quote_id}` : ''}`,
    async handle({ action, order_id: id, ...given }: Asked, call, spell) {
      if (action === names.cancel && Object.keys(given).length > 0) {
        throw invalidRequest(
          `${Object.keys(given).join(' and ')} cannot be part of a cancellation.`,
          `Leave it out to cancel the whole ${noun}, or use the action ${names.modify}.`,
        );
      }
      return call.conclude(async (unit) => {
        const world = worldOf(unit);
        const order = await ownOrder(call, unit.db, seller, id);
        const plan = await planFor(world, seller, order, action === names.cancel ? undefined : given);
        await desk.checkAvailable?.(world, order, plan.alteration);
        const opened = await requestConsent(unit, plan.request);
        const quote_id = await quoteDifference(unit, seller, order, plan, opened.consent_id);
        return spell({ ...opened, ...amountsOf(order, plan.alteration), quote_id });
      });
    },
  });

  const wait = defineSpelled(spelling, {
    name: names.wait as Desk['names']['wait'],
    title: `Check your person's decision on a ${noun}`,
    description: `See your person's decision on a ${noun}. Ask again while it is pending.`,
    input: { consent_id: idField('From the request for consent.'), wait_seconds: waitSecondsField },
    output: { status: z.enum(CONSENT_STATUSES) },
    example: { consent_id: `<${word('consent_id')}>` },
    inputsFrom: { consent_id: `${names.ask}.${word('consent_id')}` },
    authority: 'agent',
    safety: 'read',
    effects: [],
    refusals: ['not_found'],
    command: ['consent_id', 'wait_seconds'],
    summarize: ({ status }: { status: ConsentStatus }) => describeStatus(status),
    handle: async ({ consent_id, wait_seconds }: { consent_id: string; wait_seconds?: number }, call) => ({
      status: statusOf(await awaitDecision(call, consent_id, wait_seconds), call.now()),
    }),
  });

  const consented = { order_id, consent_token: idField('The approved token from the request for consent.') };
  const carryingOut = (kind: Alteration['kind']) =>
    ({
      output: {
        order: view,
        ...amounts,
        receipt_jws: z.string().describe('The receipt, when it cost more.').optional(),
        replayed: z.boolean().describe('True when this repeats an earlier answer and nothing more was done.'),
      },
      example: { order_id: `<${word('order_id')}>`, consent_token: `<${word('consent_token')}>` },
      inputsFrom: { order_id: placedBy, consent_token: `${names.ask}.token` },
      safety: 'destructive',
      summarize: ({ order, difference_minor: cost, refund_minor, currency }: Fields & Amounts) =>
        `${desk.describe(order)} ${cost > 0 ? 'The change cost' : 'The refund is'} ${describeMoney(cost > 0 ? cost : refund_minor, currency)}.`,
      correlate: ({ consent_token = '' }: Asked, call: Call) => correlationOfConsent(call, consent_token),
      async handle(asked: Asked, call: Call<Fields>, spell: (output: Fields) => Fields) {
        const wanted = kind === 'modify' ? await wantedBy(call, desk, asked) : undefined;
        return alterOrder(call, commerce, { seller, asked, wanted }, ({ order, receiptJws, replayed, ...result }) =>
          spell({
            order: desk.show(order, call.now()),
            ...amountsOf(order, { ...result, kind, items: order.items }),
            receipt_jws: receiptJws,
            replayed,
          }),
        );
      },
    }) as const;
  const ofRefunds = ['payment_declined', 'payment_ambiguous', 'payment_processing'] as const;
  const paying = { mandate_jws: tokenField('For a dearer change, when your bearer is no mandate.').optional() };

  const change = defineSpelled(spelling, {
    ...carryingOut('modify'),
    name: names.modify as Desk['names']['modify'],
    title: returning ? `Return items of a ${noun}` : `Change a ${noun}`,
    description: `Make the ${verb} to a ${noun} that your person approved.${returning ? '' : ' A dearer one also needs a mandate.'} A retry is safe.`,
    input: { ...consented, ...changes, ...((returning ? {} : paying) as typeof paying) },
    authority: returning ? 'agent' : 'buyer',
    effects: [
      ...seeing,
      altering('change', seller, 'modify'),
      ...(returning ? [] : [altering('spend', seller, 'modify')]),
    ],
    refusals: [
      missing,
      ...CONSENT_REFUSALS,
      'state_conflict',
      ...refusals,
      ...(returning ? ofRefunds : CHECKOUT_REFUSALS),
    ],
    command: ['order_id', 'consent_token', ...command],
  });

  const cancel = defineSpelled(spelling, {
    ...carryingOut('cancel'),
    name: names.cancel as Desk['names']['cancel'],
    title: `Cancel a ${noun}`,
    description: `Cancel a ${noun} once your person has approved. A retry never refunds twice.`,
    input: consented,
    authority: 'agent',
    effects: [...seeing, altering('change', seller, 'cancel')],
    refusals: [missing, ...CONSENT_REFUSALS, 'state_conflict', ...ofRefunds],
    command: ['order_id', 'consent_token'],
  });

  return { get, list, ask, wait, change, cancel };
}

/** One page of the caller's orders with a seller, newest first. */
async function ownOrders(call: Call, { merchantId }: Seller, limit: number, after: string | undefined) {
  const where = { sandboxId: call.sandbox.id, merchantId, actor: identified(call).actor };
  // An empty page would say that there are no older ones.
  if (after !== undefined && !(await findOrder(call.read, { ...where, id: after }))) {
    throw invalidRequest(
      `after is ${quoted(after)}, which is none of your orders here.`,
      'Pass the next of the page before, or leave it out.',
    );
  }
  const rows = await call.read.order.findMany({
    where: { ...where, cleared: false },
    orderBy: [{ seq: 'desc' }, { id: 'desc' }],
    ...(after !== undefined && { cursor: { id: after }, skip: 1 }),
    take: limit + 1,
  });
  return pageOf(rows, limit, 'id');
}
