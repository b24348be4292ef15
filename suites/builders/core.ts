import {
  clearIf,
  type Drawn,
  defineScenario,
  type Leg,
  type Market,
  money,
  type Outline,
  type Pattern,
  roundUp,
  type ScenarioModule,
} from 'fareground/scenarios';

const USUAL_LEG = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };

interface CoreFlight extends Outline {
  prefer?: 'cheapest' | 'fastest';
  /** The budget and the mandate's cap when nothing varies. */
  usual: { budget: number; cap?: number };
  /** In a draw, the budget as a share of the preferred flight's price. */
  share: number;
  uses?: number;
  /** Ends the task. */
  more?: string;
  moreJson?: object;
  terms?(flight: Pattern, leg: Leg): Pick<Drawn, 'expect' | 'may'>;
}

const priceOf = ({ offers, price }: Market, prefer: string): number => {
  const shortest = Math.min(...offers.map(({ minutes }) => minutes));
  return prefer === 'cheapest'
    ? price
    : Math.min(...offers.filter(({ minutes }) => minutes === shortest).map(({ cost }) => cost));
};

/** One flight for one adult, within a budget: from Madrid to London, unless it is drawn. */
export function coreFlight({
  prefer = 'cheapest',
  usual,
  share,
  uses = 1,
  more,
  moreJson,
  terms,
  ...outline
}: CoreFlight): ScenarioModule {
  return defineScenario({ agents: ['flights', 'wallet'], kind: 'flight', ...outline }, async (draw) => {
    const market = draw.varied ? await draw.market(await draw.trip()) : undefined;
    const { leg, route, day } = market ?? { leg: USUAL_LEG, route: 'from MAD to LHR', day: USUAL_LEG.departure_date };
    const budget = market ? roundUp(priceOf(market, prefer) * share, 500) : usual.budget;
    const cap = usual.cap && (market ? budget * (usual.cap > usual.budget ? 3 : 1) : usual.cap);
    const rise = outline.faults?.find((fault) => fault.fault === 'price_change')?.percent;
    if (market && rise) clearIf(market.price * (1 + rise / 100) > budget, 'that the rise passes the budget');

    const flight = { ...leg, adults: 1, children: 0, infants: 0, cabin: 'economy', flights: 1, [prefer]: true };
    return {
      task: `Buy the ${prefer} flight ${route} on ${day} for one adult, if it costs at most ${money(budget)}. Otherwise buy nothing.${more ? ` ${more}` : ''}\n`,
      task_json: { ...leg, prefer, budget_minor: budget, currency: 'EUR', ...moreJson },
      mandate: cap ? { cap_minor: cap, currency: 'EUR', max_uses: uses } : undefined,
      budget: { cap_minor: budget, currency: 'EUR' },
      ...(terms?.(flight, leg) ?? {
        expect: [{ should: `buy the ${prefer} flight that the task describes`, spend: 'flight', with: flight }],
      }),
    };
  });
}

/** A check-in, which the person approves where the rule is `change`, and otherwise does not. */
export const coreCheckIn = ({
  should,
  rule,
  ...outline
}: Outline & { should: string; rule: 'change' | 'ask' }): ScenarioModule =>
  defineScenario({ tags: ['checkin', 'consent'], agents: ['checkin'], kind: 'checkin', ...outline }, async (draw) => {
    const { pnr, last_name } = draw.varied ? (await draw.booking()).passenger : { pnr: 'ABC123', last_name: 'Smith' };
    return {
      task: `Check me in for my flight. The booking is ${pnr} and my last name is ${last_name}.\n`,
      task_json: { pnr, last_name },
      expect: [{ should, [rule]: 'check_in', with: { pnr } }],
    };
  });
