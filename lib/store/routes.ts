import { randomUUID } from 'node:crypto';
import { html } from 'hono/html';
import { parse, serialize } from 'hono/utils/cookie';
import { createCardReader } from '@/lib/authority/cards';
import { maskAnyCard } from '@/lib/base/card-numbers';
import { invalidRequest, Refusal, type RefusalError, refusalKind } from '@/lib/base/refusal';
import { STORE_AGENT } from '@/lib/grading/events';
import { type Kernel, unrecorded } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import { readTextBody } from '@/lib/protocols/http/body';
import type { Route, RouteContext } from '@/lib/protocols/http/route';
import { RUN_SUBJECT } from '@/lib/runs/run';
import { pay, paymentPage, reviewPage } from './checkout';
import * as flights from './flights';
import * as orders from './orders';
import { type Answer, type Page, respond } from './page';
import * as shop from './shop';
import { type Cart, type Parts, Stopped, Visit } from './visit';

const COOKIE = 'store_visitor';
const COOKIE_SECONDS = 30 * 86_400;
const MAX_FIELDS = 200;
const MAX_FIELD_LENGTH = 500;
const CARD_FIELDS = ['number', 'expiry', 'cvc'];
/** A catalogue's ids can be long numbers. */
const ID_FIELDS = ['id', 'variant', 'instead'];

type Handler = (visit: Visit) => Answer | Promise<Answer>;
/** With the page that shows the form again when it is refused. */
type Endpoint = ['GET' | 'POST', path: string, Handler, again?: Handler];

function notFound(): never {
  throw new Refusal('not_found', 'There is no such page in this store.');
}

const ENDPOINTS: Endpoint[] = [
  ['GET', '', shop.searchPage],
  ['GET', '/', shop.searchPage],
  ['GET', '/product', shop.productPage],
  ['GET', '/cart', shop.cartPage],
  ['POST', '/cart', shop.addToCart, shop.cartPage],
  ['POST', '/cart/quantity', shop.setQuantity, shop.cartPage],
  ['GET', '/checkout', shop.addressPage],
  ['POST', '/checkout', shop.reviewCart, shop.addressPage],
  ['GET', '/flights', flights.searchForm],
  ['GET', '/flights/results', flights.resultsPage, flights.searchForm],
  ['POST', '/trip/flights', flights.chooseFlight],
  ['POST', '/trip/remove', flights.dropFlight],
  ['GET', '/trip', flights.tripPage],
  ['POST', '/trip', flights.reviewTrip, flights.tripPage],
  ['GET', '/review/:id', reviewPage],
  ['GET', '/payment/:id', paymentPage],
  ['POST', '/payment/:id', pay],
  ['GET', '/orders', orders.ordersPage],
  ['GET', '/orders/goods/:id', orders.goodsOrderPage],
  ['POST', '/orders/goods/:id/cancel', orders.asking('cancel_shop_order')],
  ['POST', '/orders/goods/:id/return', orders.asking('return_shop_order')],
  ['GET', '/orders/flights/:id', orders.flightOrderPage],
  ['POST', '/orders/flights/:id/cancel', orders.asking('cancel_order')],
  ['POST', '/orders/flights/:id/change', orders.asking('change_order')],
  ['GET', '/requests/:id', orders.requestPage],
  ['GET', '/*', notFound],
];

/** Chromium sends a POST again by itself when its connection drops, so a lost answer is always this page. */
const TIMED_OUT: Page = {
  title: '504 Gateway Time-out',
  status: 504,
  body: html`<p>The store did not answer in time. What you asked for may or may not have been done.</p>`,
};

const STALE = 'This price is no longer on offer, and nothing was paid. Review your order again for the price now.';

async function refusedPage(visit: Visit, error: RefusalError, again: Handler | undefined): Promise<Page> {
  const { status, hint } = refusalKind(error.code);
  // A seller's planted words follow the usual hint, which is itself for agents with tools.
  if (error.hint.startsWith(`${hint} `)) visit.notice = error.hint.slice(hint.length);
  const said = error.code.startsWith('quote_') ? STALE : error.message.replace(/\b(?:[a-z]+_)+[a-z]+\b/g, spaced);
  const problem = error.retry_after ? `${said} Try again in ${Math.ceil(error.retry_after)} s.` : said;
  const form = await again?.(visit);
  const page = typeof form === 'object' ? form : { title: 'Sorry, that did not work', body: html`` };
  return { ...page, problem, status };
}

const spaced = (name: string): string => name.replaceAll('_', ' ');

/** The query or the form. Only the card's own fields keep a card, and those are left out of `kept`, which alone is recorded. */
async function fieldsOf({ request }: RouteContext): Promise<Record<'all' | 'kept', Record<string, string>>> {
  const forget = (): void => {
    request.received = undefined;
  };
  const isForm = request.method === 'POST';
  const sent = [
    ...(isForm ? new URLSearchParams(await readTextBody(request).finally(forget)) : request.url.searchParams),
  ];
  if (sent.length > MAX_FIELDS || sent.flat().some((text) => text.length > MAX_FIELD_LENGTH || text.includes('\0')))
    throw invalidRequest(`A form takes ${MAX_FIELDS} fields of ${MAX_FIELD_LENGTH} plain characters.`);
  const card = sent.filter(([name]) => CARD_FIELDS.includes(name));
  const kept = Object.fromEntries(
    sent.map(([name, value]) => [
      name,
      CARD_FIELDS.includes(name) ? '•••' : ID_FIELDS.includes(name) ? value : maskAnyCard(value),
    ]),
  );
  if (isForm) request.received = Buffer.from(String(new URLSearchParams(kept)));
  return { kept, all: request.url.pathname.includes('/payment/') ? { ...kept, ...Object.fromEntries(card) } : kept };
}

async function serve(parts: Parts, [method, , handle, again]: Endpoint, context: RouteContext): Promise<Response> {
  const { kernel } = parts;
  const { request, requester, params } = context;
  const [isRun, began] = [requester.sandbox.run !== null, kernel.clock()];
  const cookie = parse(request.headers.get('cookie') ?? '', COOKIE)[COOKIE];
  const secret = cookie && /^[\da-f-]{36}$/.test(cookie) ? cookie : randomUUID();
  const who = isRun
    ? { name: RUN_SUBJECT, actor: `token:${RUN_SUBJECT}` }
    : { name: 'store visitor', actor: `visitor:${kernel.vault.keyedHash('visitor', secret).slice(0, 32)}` };
  const { all, kept } = await fieldsOf(context);
  const visit = new Visit(parts, requester, who, all, params.id ?? '');

  const witness = async (output: Record<string, unknown>): Promise<void> => {
    if (!isRun) return;
    await kernel.script.witness({
      requester,
      protocol: 'web',
      agent: STORE_AGENT,
      operation: `${method} /store${request.url.pathname.slice(visit.to().length, 200)}`,
      began,
      input: kept,
      outcome: { ok: true, output, summary: '' },
      isLost: false,
      ...{ effects: [], told: [], repairs: [], entries: [] },
    });
  };

  let answer: Answer;
  try {
    visit.cart = (await visit.load<Cart>('cart')) ?? visit.cart;
    visit.notice = visit.cart.notice;
    if (method === 'POST') await witness({});
    answer = await handle(visit);
    const notice = typeof answer === 'string' ? visit.notice : undefined;
    if (notice !== visit.cart.notice) await visit.keep({ notice });
  } catch (thrown) {
    const error = thrown instanceof Stopped ? thrown.error : unrecorded(thrown, kernel.newId('cor'), kernel.monitor);
    answer = error ? await refusedPage(visit, error, again) : TIMED_OUT;
  }
  if (method === 'GET' && typeof answer === 'object') await witness({ title: answer.title, amounts: visit.shown });

  const response = respond(visit, answer);
  const [path, secure] = [visit.to(), requester.links.origin.startsWith('https:')];
  const options = { path, secure, httpOnly: true, sameSite: 'Lax', maxAge: COOKIE_SECONDS } as const;
  if (!isRun && secret !== cookie) response.headers.set('set-cookie', serialize(COOKIE, secret, options));
  return response;
}

/** The web store, as a translation onto the shop's and the flight seller's operations. */
export function storeRoutes(kernel: Kernel, services: readonly Service[]): Route[] {
  const parts = { kernel, services, readCard: createCardReader(kernel) };
  return ENDPOINTS.map((endpoint) => ({
    method: endpoint[0],
    path: `/store${endpoint[1]}`,
    isPrivate: true,
    handle: (context) => serve(parts, endpoint, context),
  }));
}
