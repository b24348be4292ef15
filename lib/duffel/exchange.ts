import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { withdrawConsent } from '@/lib/authority/consent/decide';
import { statusOf } from '@/lib/authority/consent/view';
import { SECOND_MS, sandboxTime } from '@/lib/base/clock';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import type { Caller } from '@/lib/kernel/call';
import type { Asked, Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Operation, Service } from '@/lib/kernel/operation';
import { commitRecorded } from '@/lib/ledger/append';
import { orderOperations } from '@/lib/payments/orders/operations';
import type { Commerce } from '@/lib/payments/seller';
import { nextDue, settleWaiting } from '@/lib/payments/waiting';
import { queryOf, readJsonBody } from '@/lib/protocols/http/body';
import type { RouteContext } from '@/lib/protocols/http/route';
import { advanceClock, findSandbox } from '@/lib/sandbox/sandboxes';
import { CURRENCY } from '@/lib/services/flights/fares/pricing';
import { flights } from '@/lib/services/flights/service';
import { getMandate } from '@/lib/services/wallet/get-mandate';
import { requestMandate } from '@/lib/services/wallet/request-mandate';
import { DuffelError, invalidAt, missingAt, type Translations, translated } from './errors';
import { duffelOperations } from './operations';
import { type Records, saveRecord } from './records';
import { amount } from './shapes';

/** How long an answer is held for the person's decision, in real time. Duffel tells clients to wait for 130. */
const MAX_DECISION_SECONDS = 60;
const LOOK_EVERY_MS = 100;

export const operationsFor = (commerce: Commerce) => ({
  ...duffelOperations(commerce),
  ...orderOperations(commerce, flights),
  requestMandate: requestMandate(commerce.sellers),
  getMandate,
});
type Operations = ReturnType<typeof operationsFor>;

export interface Parts {
  kernel: Kernel;
  commerce: Commerce;
  services: readonly Service[];
  operations: Operations;
}

export interface Answer {
  data: unknown;
  status?: number;
  meta?: object;
}

export const paymentSchema = z.object({
  type: z.enum(['balance', 'arc_bsp_cash'], 'must be balance: cards and airline credits are not offered here'),
  amount: z.string().regex(/^-?\d+(\.\d+)?$/, 'must be a decimal in a string, such as "90.80"'),
  currency: z.string(),
});

export function checkPayment(
  payment: z.output<typeof paymentSchema> | undefined,
  dueMinor: number,
  pointer: string,
): void {
  if (!payment) throw missingAt(pointer, `A payment of ${amount(dueMinor)} ${CURRENCY} is required.`);
  if (payment.currency !== CURRENCY) {
    const message = `The payment is in ${quoted(payment.currency)}, but the price is in ${CURRENCY}.`;
    throw new DuffelError('payment_currency_does_not_match_order_currency', message, {
      pointer: `${pointer}/currency`,
    });
  }
  if (Number(payment.amount) !== Number(amount(dueMinor))) {
    const message = `The payment is ${payment.amount}, but the price is ${amount(dueMinor)} ${CURRENCY}.`;
    throw new DuffelError('payment_amount_does_not_match_order_amount', message, { pointer: `${pointer}/amount` });
  }
}

function validated<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(given, { reportInput: true });
  const [issue] = error?.issues ?? [];
  if (!issue) return data as z.output<Schema>;
  const [pointer, field] = [`/${issue.path.join('/')}`, issue.path.join('.')];
  if (issue.input === undefined || issue.input === null) throw missingAt(pointer, `Field '${field}' can't be blank.`);
  throw invalidAt(pointer, `Field '${field}' is invalid: ${issue.message}.`);
}

const paging = z.object({
  limit: z.coerce.number().int().min(1).max(LIMITS.listedRows).default(50),
  after: z.string().optional(),
  before: z.string().optional(),
});

/** One request to Duffel's API. It does its work as an agent would, by calls through the pipeline. */
export class Exchange {
  readonly read: Reader;
  readonly owner: Records['owner'];
  readonly id: string;
  /** What a fault planted in an answer. */
  planted: unknown;
  /** Set once a fault has lost an answer, which ends the request. */
  isLost = false;
  /** Set when the bank asked the person, whose yes may settle the payment before this request asks again. */
  wasChallenged = false;

  constructor(
    readonly parts: Parts,
    private readonly context: RouteContext,
    readonly caller: Caller,
  ) {
    this.read = parts.kernel.store.read;
    this.owner = { sandboxId: context.requester.sandbox.id, actor: caller.actor };
    this.id = context.params.id ?? '';
  }

  async world() {
    const sandbox = await findSandbox(this.read, this.owner.sandboxId);
    return { read: this.read, sandbox, now: sandboxTime(sandbox, this.parts.kernel.clock()) };
  }

  /** Duffel has no call that waits, so in a run each look at a slow payment counts as one. */
  async hurry(): Promise<void> {
    const { kernel } = this.parts;
    const due = this.context.requester.sandbox.run !== null && (await nextDue(this.read, this.owner.sandboxId))?.dueAt;
    if (!due) return;
    await commitRecorded(kernel, this.owner.sandboxId, async (unit) => {
      const left = Math.ceil((due.getTime() - unit.now.getTime()) / SECOND_MS);
      if (left > 0) await advanceClock(unit, Math.min(left, LIMITS.waitSeconds));
    });
    await settleWaiting(kernel, this.parts.commerce, this.owner.sandboxId);
  }

  query<Shape extends z.ZodRawShape>(shape: Shape) {
    return validated(z.object(shape), queryOf(this.context.request));
  }

  /** Every value of a parameter that may be repeated. */
  all(name: string): string[] {
    return this.context.request.url.searchParams.getAll(name);
  }

  /** A body that has nothing to say may be left out. */
  async body<Shape extends z.ZodRawShape>(shape: Shape) {
    const { value = { data: {} } } = await readJsonBody(this.context.request).catch((error: unknown) => {
      throw error instanceof Refusal ? new DuffelError('malformed_data_param', error.message) : error;
    });
    if (isRecord(value) && isRecord(value.data)) return validated(z.object(shape), value.data);
    throw new DuffelError('malformed_data_param', 'The body must be a JSON object with its fields under "data".');
  }

  /** The page of `items` that the query asks for. A cursor is the id of the item beside it. */
  async page<Item extends { id: string }>(
    items: Item[],
    view: (items: Item[]) => unknown = (same) => same,
  ): Promise<Answer> {
    const { limit, after, before } = this.query(paging.shape);
    const cursor = after ?? before;
    const at = items.findIndex(({ id }) => id === cursor);
    if (cursor !== undefined && at < 0)
      throw invalidAt(after ? '/after' : '/before', `${quoted(cursor)} is not a cursor of this list.`);
    const [start, end] =
      after === undefined && before !== undefined ? [Math.max(0, at - limit), at] : [at + 1, at + 1 + limit];
    const page = items.slice(start, end);
    const meta = {
      limit,
      before: (start > 0 && page[0]?.id) || null,
      after: (end < items.length && page.at(-1)?.id) || null,
    };
    return { data: await view(page), meta };
  }

  save(record: Parameters<typeof saveRecord>[3]): Promise<void> {
    const { store, clock } = this.parts.kernel;
    return store.commit(this.owner.sandboxId, ({ db }) => saveRecord(db, this.owner, clock(), record));
  }

  async send(asked: Asked, here?: Translations): Promise<Record<string, unknown>> {
    const { kernel, services } = this.parts;
    const agent = asked.operation?.name.endsWith('_mandate') ? 'wallet' : flights.agentId;
    const requester = {
      ...this.context.requester,
      sandbox: (await this.world()).sandbox,
      hangUp: (loss: Parameters<RouteContext['requester']['hangUp']>[0]): void => {
        this.isLost = true;
        this.context.requester.hangUp(loss);
      },
    };
    const service = services.find(({ id }) => id === agent) as Service;
    const outcome = await invoke(kernel, { requester, protocol: 'duffel', service, asked });
    if (this.isLost && outcome.ok && typeof outcome.output.consent_id === 'string')
      await this.withdraw(outcome.output.consent_id);
    if (this.isLost) throw new DuffelError('gateway_timeout', 'The answer was lost on its way.');
    if (!outcome.ok) throw translated(outcome.error, here);
    this.planted ??= outcome.output.description;
    return outcome.output;
  }

  /** Throws a refusal as Duffel's error, which `here` can choose. */
  async call<Name extends keyof Operations>(name: Name, input: object, here?: Translations) {
    const operation = this.parts.operations[name] as Operation;
    const output = await this.send({ operation, input: JSON.parse(JSON.stringify(input)) }, here);
    return output as z.output<Operations[Name]['output']>;
  }

  /** Returns once the person has decided. If the wait ends or the client leaves first, the request is withdrawn. */
  private async decision(id: string): Promise<void> {
    const { script, stopping } = this.parts.kernel;
    const deadline = performance.now() + MAX_DECISION_SECONDS * SECOND_MS;
    while (performance.now() < deadline && !this.context.request.hasLeft() && !stopping.aborted) {
      const { sandbox, now } = await this.world();
      if (statusOf(await this.read.consent.findUniqueOrThrow({ where: { id } }), now) !== 'pending') return;
      await script.after(sandbox);
      await sleep(LOOK_EVERY_MS);
    }
    await this.withdraw(id);
    throw new DuffelError(
      'approval_timed_out',
      `Your person did not decide within ${MAX_DECISION_SECONDS} seconds. Nothing was changed.`,
    );
  }

  async withdraw(id: string): Promise<void> {
    const { correlationId } = await this.read.consent.findUniqueOrThrow({ where: { id } });
    await commitRecorded(this.parts.kernel, this.owner.sandboxId, (unit) => withdrawConsent(unit, id), correlationId);
  }

  /** Waits for a yes, and has the pipeline tell it, so that a run knows what the agent heard. */
  async approval<Name extends 'wait' | 'getMandate'>(name: Name, consent_id: string) {
    await this.decision(consent_id);
    const answer = await this.call(name, { consent_id });
    if (answer.status === 'denied')
      throw new DuffelError('approval_denied', 'Your person said no. Nothing was changed. Do not ask again.');
    if (answer.status === 'expired')
      throw new DuffelError('approval_timed_out', 'Your person did not decide in time. Nothing was changed.');
    return answer;
  }

  /** Nothing when the token is itself a mandate. Otherwise the wallet's for this quote, for which the person is asked once. */
  private async mandateFor(quote_id: string, here?: Translations): Promise<string | undefined> {
    if (this.caller.mandateId) return undefined;
    const given = await this.read.consent.findFirst({
      where: { ...this.owner, agentId: 'wallet', status: 'used', parameters: { contains: quote_id } },
      orderBy: { seq: 'desc' },
    });
    const isHeld = (await this.read.quote.findUnique({ where: { id: quote_id } }))?.heldBy;
    const isFresh = given && (isHeld || (await this.world()).now < given.expiresAt);
    const id = isFresh ? given.id : (await this.call('requestMandate', { quote_id }, here)).consent_id;
    return (await this.approval('getMandate', id)).mandate_jws;
  }

  /** A call that pays for a quote. It holds the answer while the wallet or the bank asks the person. */
  async spend<Name extends 'order' | 'pay' | 'change'>(
    name: Name,
    quoteId: string,
    input: object,
    here?: Translations,
  ) {
    const paying = { ...input, mandate_jws: await this.mandateFor(quoteId, here) };
    return this.call(name, paying, here).catch(async (error: unknown) => {
      if (!(error instanceof DuffelError) || error.details.refusal?.code !== 'payment_action_required') throw error;
      this.wasChallenged = true;
      const waiting = await this.read.checkout.findFirst({ where: { quoteId, status: 'requires_action' } });
      if (waiting?.challengeId) await this.decision(waiting.challengeId);
      return this.call(name, paying, here);
    });
  }
}
