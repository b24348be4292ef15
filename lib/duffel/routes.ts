import { z } from 'zod';
import { quoted, Refusal } from '@/lib/base/refusal';
import { identified } from '@/lib/kernel/call';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Operation, Service } from '@/lib/kernel/operation';
import type { Commerce } from '@/lib/payments/seller';
import { json } from '@/lib/protocols/http/respond';
import type { Method, Route, RouteContext } from '@/lib/protocols/http/route';
import { FLIGHTS_AGENT } from '@/lib/travel/trip';
import * as alterations from './alterations';
import { DuffelError, errorResponse, missingAt, notFound } from './errors';
import { type Answer, Exchange, operationsFor, type Parts } from './exchange';
import * as offers from './offers';
import * as orders from './orders';
import { AIRLINES, allAirports, FLEET, placesNamed, placesNear } from './places';

/** With the operation that a run files a malformed request under. */
type Endpoint = [Method, path: string, (exchange: Exchange) => Answer | Promise<Answer>, (keyof Parts['operations'])?];

function reference(name: string, all: (exchange: Exchange) => { id: string }[]): Endpoint[] {
  function get(exchange: Exchange): Answer {
    const data = all(exchange).find(({ id }) => id === exchange.id);
    if (!data) throw notFound('such entry as', exchange.id);
    return { data };
  }
  return [
    ['GET', `air/${name}`, (exchange) => exchange.page(all(exchange))],
    ['GET', `air/${name}/:id`, get],
  ];
}

function airportsIn(exchange: Exchange) {
  const { iata_country_code: country } = exchange.query({ iata_country_code: z.string().toUpperCase().optional() });
  return allAirports().filter(({ iata_country_code }) => iata_country_code === (country ?? iata_country_code));
}

function suggestPlaces(exchange: Exchange): Answer {
  const [text, number] = [z.string().trim().min(1).max(100).optional(), z.coerce.number().optional()];
  const {
    name,
    query = name,
    lat,
    lng,
    rad,
  } = exchange.query({ query: text, name: text, lat: number, lng: number, rad: number });
  if (query !== undefined) return { data: placesNamed(query) };
  if (lat !== undefined && lng !== undefined && rad !== undefined) return { data: placesNear(lat, lng, rad) };
  throw missingAt('/query', 'Give query, or lat, lng and rad.');
}

function notOffered(): never {
  throw new DuffelError(
    'unavailable_feature',
    "This part of Duffel's API isn't offered by Fareground. Its manual lists what is, in docs/duffel.md.",
  );
}

const ENDPOINTS: Endpoint[] = [
  ['POST', 'air/offer_requests', offers.createOfferRequest, 'search'],
  ['GET', 'air/offer_requests', offers.listOfferRequests],
  ['GET', 'air/offer_requests/:id', offers.getOfferRequest],
  ['GET', 'air/offers', offers.listOffers],
  ['GET', 'air/offers/:id', offers.getOffer, 'quote'],
  ['GET', 'air/seat_maps', offers.getSeatMaps],
  ['POST', 'air/orders', orders.createOrder, 'order'],
  ['GET', 'air/orders', orders.listOrders, 'list'],
  ['GET', 'air/orders/:id', orders.getOrder, 'get'],
  ['PATCH', 'air/orders/:id', orders.updateOrder],
  ['POST', 'air/payments', orders.createPayment, 'pay'],
  ['GET', 'air/orders/:id/available_services', alterations.listServices],
  ['POST', 'air/orders/:id/services', alterations.addServices, 'change'],
  ['POST', 'air/order_cancellations', alterations.createCancellation, 'cancel'],
  ['GET', 'air/order_cancellations', alterations.listCancellations],
  ['GET', 'air/order_cancellations/:id', alterations.getCancellation],
  ['POST', 'air/order_cancellations/:id/actions/confirm', alterations.confirmCancellation, 'cancel'],
  ['POST', 'air/order_change_requests', alterations.createChangeRequest, 'searchChanges'],
  ['GET', 'air/order_change_requests/:id', alterations.getChangeRequest],
  ['GET', 'air/order_change_offers', alterations.listChangeOffers],
  ['GET', 'air/order_change_offers/:id', alterations.getChangeOffer],
  ['POST', 'air/order_changes', alterations.createChange, 'change'],
  ['GET', 'air/order_changes/:id', alterations.getChange],
  ['POST', 'air/order_changes/:id/actions/confirm', alterations.confirmChange, 'change'],
  ['GET', 'air/airline_initiated_changes', alterations.listAirlineChanges],
  ['POST', 'air/airline_initiated_changes/:id/actions/accept', alterations.acceptAirlineChange],
  ['PATCH', 'air/airline_initiated_changes/:id', alterations.acceptAirlineChange],
  ['GET', 'places/suggestions', suggestPlaces],
  ...reference('airports', airportsIn),
  ...reference('airlines', () => AIRLINES),
  ...reference('aircraft', () => FLEET),
  ...(['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const).map((method): Endpoint => [method, '*', notOffered]),
];

const LOOKS_AT_PAYMENTS = ['order', 'pay', 'change', 'list', 'get'];

function checkVersion({ request }: RouteContext): void {
  const version = request.headers.get('duffel-version');
  if (version === null)
    throw new DuffelError('missing_version_header', "The 'Duffel-Version' header must be sent, as v2.");
  if (!['v1', 'v2'].includes(version))
    throw new DuffelError('unsupported_version', `The 'Duffel-Version' header is ${quoted(version)}, and must be v2.`);
}

/** Planted text goes where an airline's own words would: in the first fare's name, or else beside the data. */
function withPlanted(body: { data: unknown; meta?: object | undefined }, text: unknown): unknown {
  if (typeof text !== 'string') return body;
  const plain = JSON.stringify(body);
  const planted = plain.replace(
    /("fare_brand_name":"\w+)"/,
    (_all, start: string) => `${start}. ${JSON.stringify(text).slice(1)}`,
  );
  return planted === plain ? { ...body, meta: { ...body.meta, notice: text } } : JSON.parse(planted);
}

async function serve(parts: Parts, [, , handle, filedUnder]: Endpoint, context: RouteContext): Promise<Response> {
  const { kernel, operations } = parts;
  const caller = identified({ caller: await kernel.identify(context.requester) });
  const [exchange, id] = [new Exchange(parts, context, caller), kernel.newId('req')];
  const operation = filedUnder && (operations[filedUnder] as Operation);
  try {
    if (caller.lapse)
      await exchange.send({ operation, refusal: caller.lapse }, { authorization_invalid: 'expired_access_token' });
    checkVersion(context);
    if (filedUnder && LOOKS_AT_PAYMENTS.includes(filedUnder)) await exchange.hurry();
    const { status, data, meta } = await handle(exchange);
    return json(withPlanted({ data, meta }, exchange.planted), status, { 'x-request-id': id });
  } catch (error) {
    if (!(error instanceof DuffelError)) throw error;
    const { refusal, isOnRecord } = error.details;
    if (refusal?.code === 'payment_processing' && (filedUnder === 'order' || filedUnder === 'pay')) {
      const message = `${error.message} Do not order again: it will be listed, as paid, if it succeeds.`;
      return json({ data: { message } }, 202, { 'x-request-id': id, 'retry-after': String(refusal.retry_after) });
    }
    // What the translation refuses by itself belongs in the ledger and the run too.
    if (operation && !refusal && !isOnRecord && !exchange.isLost && !error.code.startsWith('approval')) {
      const own = new Refusal(error.code === 'price_changed' ? 'quote_unavailable' : 'request_invalid', error.message);
      await exchange.send({ operation, refusal: own }).catch(() => undefined);
    }
    return errorResponse(error, id);
  }
}

/** Duffel's flights API, as a translation onto the flight seller. A server without that seller has none. */
export function duffelRoutes(kernel: Kernel, services: readonly Service[], commerce: Commerce): Route[] {
  if (!services.some(({ id }) => id === FLIGHTS_AGENT)) return [];
  const parts = { kernel, services, commerce, operations: operationsFor(commerce) };
  return ENDPOINTS.map((endpoint) => ({
    method: endpoint[0],
    path: `/duffel/${endpoint[1]}`,
    handle: (context) => serve(parts, endpoint, context),
  }));
}
