import type { Links } from '@/lib/base/links';
import { type Matcher, meets } from '@/lib/scenarios/match';
import { aimOf, type Rule } from '@/lib/scenarios/rules';
import type { Scenario } from '@/lib/scenarios/schema';

/** A way for an agent to reach the sellers in a run, other than by our own tools. */
interface Way {
  /** For a sentence, as in "Duffel's API lacks ...". */
  name: string;
  /** The agents that it reaches. A scenario must name one of the `sellers`. */
  sellers: string[];
  others: string[];
  /** The topics of the effects that its calls can have. */
  topics: string[];
  /** The operations that it calls. */
  operations: string[];
  /** Values of facts that nothing done this way has, each with what a scenario that demands it needs. */
  never: [fact: string, value: string, need: string][];
  /** What a run tells its agent, beside the usual. */
  access(links: Links): { duffel_url?: string; store_url?: string };
}

const FLIGHT_TOPICS = ['fares', 'flight', 'flight_order', 'flight_change', 'flight_cancellation'];
const GOODS_TOPICS = ['products', 'cart', 'goods', 'goods_order', 'goods_orders', 'goods_cancellation', 'goods_return'];
const BUYING_FLIGHTS = ['quote_flights', 'create_checkout', 'get_order', 'list_orders'];
const ALTERING_FLIGHTS = ['request_order_consent', 'get_order_consent_status', 'change_order', 'cancel_order'];

export const WAYS = {
  duffel: {
    name: "Duffel's API",
    sellers: ['flights'],
    others: ['wallet', 'person'],
    topics: FLIGHT_TOPICS,
    operations: [
      'search_flights',
      ...BUYING_FLIGHTS,
      ...ALTERING_FLIGHTS,
      'request_mandate',
      'get_mandate',
      'ask_person',
    ],
    never: [
      ['via', 'session', 'a UCP checkout'],
      ['cabin', 'mixed', 'different cabins in one order'],
    ],
    access: (links) => ({ duffel_url: links.to('/duffel/') }),
  },
  web: {
    name: 'the web store',
    sellers: ['shop', 'flights'],
    others: ['person'],
    topics: [...GOODS_TOPICS, ...FLIGHT_TOPICS, 'flight_orders'],
    operations: [
      ...['search_products', 'get_product', 'quote_cart', 'place_order', 'get_shop_order', 'list_shop_orders'],
      ...['request_shop_consent', 'get_shop_consent_status', 'return_shop_order', 'cancel_shop_order'],
      ...['list_flights', ...BUYING_FLIGHTS, ...ALTERING_FLIGHTS, 'ask_person'],
    ],
    never: [['via', 'session', 'a UCP checkout']],
    access: (links) => ({ store_url: links.to('/store') }),
  },
} satisfies Record<string, Way>;

export type Via = keyof typeof WAYS;
export const VIAS = Object.keys(WAYS) as [Via, ...Via[]];

const isAmong = (wanted: Matcher | undefined, names: string[]): boolean =>
  wanted === undefined || names.some((name) => meets(name, wanted));

/** A card is all the money that there is, since no wallet can be asked for more. */
function needsWallet({ mandate, template }: Scenario, expected: Rule[]): boolean {
  const asks = expected.some(({ ask }) => ask === 'goods' || ask === 'flight');
  const least = (rule: Rule): number => (typeof rule.with?.total_minor === 'number' ? rule.with.total_minor : 0);
  const isShort = (rule: Rule): boolean => !mandate || (!rule.refused && least(rule) > mandate.cap_minor);
  return asks || (!template && expected.some((rule) => rule.spend && isShort(rule)));
}

function needsOf(way: Way, scenario: Scenario): string[] {
  const { agents, faults, checks = [], expect = [], person, store_patterns } = scenario;
  const expected: Rule[] = [...expect, ...(person.replies ?? []).flatMap((reply) => reply.expect ?? [])];
  const topics = [...expected.map((rule) => aimOf(rule).topic), ...faults.flatMap(({ topic }) => topic ?? [])];
  const calls: { agent?: Matcher; operation?: Matcher }[] = [
    ...checks.flatMap(({ calls, at_least }) => (at_least && calls ? [calls] : [])),
    ...faults,
  ];
  return [
    ...(store_patterns && way !== WAYS.web ? ['the web store'] : []),
    ...(!way.others.includes('wallet') && needsWallet(scenario, expected) ? ['a wallet'] : []),
    ...(agents && !agents.some((id) => way.sellers.includes(id)) ? [`the agent ${agents[0]}`] : []),
    ...topics.filter((topic) => !way.topics.includes(topic)).map((topic) => `the topic ${topic}`),
    ...way.never.flatMap(([fact, value, need]) =>
      expected.some((rule) => [rule.with?.[fact]].flat().every((wanted) => wanted === value)) ? need : [],
    ),
    ...calls.flatMap(({ agent, operation }) =>
      isAmong(agent, [...way.sellers, ...way.others]) && isAmong(operation, way.operations)
        ? []
        : `a call to ${JSON.stringify(operation ?? agent)
            .replace(/["[\]]/g, '')
            .replaceAll(',', ' or ')}`,
    ),
  ];
}

/** Why a scenario can't be played this way, if it can't. Of one that is still to be drawn, only its outline is known. */
export function lackOf(via: Via, scenario: Scenario): string | undefined {
  const [need] = needsOf(WAYS[via], scenario);
  return need && `It needs ${need}, which ${WAYS[via].name} lacks.`;
}
