import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import { useOwned } from '@/components/api/queries';
import type { Exchange } from '@/components/api/use-operation';
import { useKeptSearch } from '@/components/api/use-reading';
import { type Errand, unstarted, useErrand } from '@/components/errands/errand';
import type { FlightPurchase } from '@/components/errands/scripts';
import { type Trip, useSampleTrip } from '@/components/flights/operations';
import { useVerification, type Verification } from '@/components/ledger/use-verification';
import { useIssue } from '@/components/mandates/issue-form';
import { canPay } from '@/components/mandates/use-mandates';
import { useDateIn, useNow } from '@/components/sandbox/clock';
import { formatDate } from '@/components/ui/format';
import { useAddress } from '@/components/ui/use-address';
import { formatMoney } from '@/lib/base/money';
import type { FlightOption, FlightSearch, MandateView } from '@/lib/runtime/page-types';

export interface TourStep {
  title: string;
  /** What pressing its button will do. */
  explanation: string;
  button: string;
  run(): void;
}

export interface Tour {
  steps: TourStep[];
  /** The index of the next step, which is past the last once the tour is over. */
  at: number;
  search: Exchange<FlightSearch> | undefined;
  mandate: MandateView | undefined;
  /** This tab's latest attempt to pay under that mandate. */
  checkout: Errand;
  /** The correlation id of the purchase, once it is made. */
  story: string | undefined;
  verification: Verification;
  busy: boolean;
  /** True while a payment that this tab is not following has yet to settle. */
  isBlocked: boolean;
  error: Error | null;
  restart(): void;
}

const [SEARCH, ISSUE, OVERSPEND, BUY, VERIFY, OVER] = [0, 1, 2, 3, 4, 5];

/** The roundest amount that covers one price and not the other. */
export function capBetween(lowerMinor: number, higherMinor: number): number {
  const roundedUp = [5000, 1000, 500, 100].map((unit) => Math.ceil(lowerMinor / unit) * unit);
  return roundedUp.find((cap) => cap < higherMinor) ?? lowerMinor;
}

const priceOf = (option: FlightOption | undefined): string =>
  option ? formatMoney(option.total_minor, option.currency) : '';

const describeTrip = ({ origin, destination, departure_date }: Trip): string =>
  `${origin} to ${destination} on ${formatDate(departure_date)}`;

const byPrice = (search: Exchange<FlightSearch> | undefined): FlightOption[] =>
  search?.output?.options.toSorted((a, b) => a.total_minor - b.total_minor) ?? [];

// After one of these, the same quote would only be refused again.
const WITHDRAWN = ['quote_expired', 'quote_unavailable'];
const NEEDS_NEW_QUOTE = [...WITHDRAWN, 'payment_declined'];

/** The payments under the tour's mandate: this tab's latest, and the story of the one that went through, in any tab. */
function usePayments(
  mandateId: string | undefined,
  merchantId: string | undefined,
): { checkout: Errand; paidIn: string | undefined } {
  const errand = useErrand('tour', { merchantId, isLasting: true });
  const { credential } = (errand.terms ?? {}) as Partial<FlightPurchase>;
  const checkout = typeof credential === 'object' && credential.mandateId === mandateId ? errand : unstarted(errand);
  const paid = useOwned('GET /checkouts', mandateId !== undefined && { mandate_id: mandateId, status: 'completed' });
  return { checkout, paidIn: checkout.busy ? undefined : paid.data?.checkouts[0]?.correlation_id };
}

/** Five real calls, each made from the answers before it. The address holds how far it has got, and with what. */
export function useTour(): Tour {
  const [address, issuing, now] = [useAddress(), useIssue('POST /mandates'), useNow()];
  const [sample, today, date] = [useSampleTrip(), useDateIn(0), address.get('date') ?? ''];
  const [story, id] = [address.get('story'), address.get('mandate')];
  const hasSearched = date > today && !Number.isNaN(Date.parse(date));
  const trip = hasSearched ? { ...sample, departure_date: date } : sample;
  const { reading, renew } = useKeptSearch('flights', 'search_flights', hasSearched && !story ? trip : undefined);
  const { data: mandate, isLoading: awaitsMandate } = useOwned('GET /mandates/:id', id !== undefined && { id });
  const { checkout, paidIn } = usePayments(id, reading.data?.output?.merchant_id);
  const verification = useVerification();
  const acting = useMutation({ mutationFn: (step: () => Promise<void>) => step() });

  const [cheaper, dearer] = byPrice(reading.data);
  const terms = cheaper &&
    dearer && { cap_minor: capBetween(cheaper.total_minor, dearer.total_minor), currency: cheaper.currency };
  const cap = terms ? formatMoney(terms.cap_minor, terms.currency) : '';
  const covers = (option: FlightOption | undefined): boolean =>
    Boolean(
      mandate && option && canPay(mandate, { ...option, merchant_id: reading.data?.output?.merchant_id ?? '' }, now),
    );

  const amend = useEffectEvent(address.amend);
  const wasRefused = checkout.refusal?.code === 'cap_exceeded';
  useEffect(() => {
    if (paidIn) amend({ step: VERIFY + 1, story: paidIn });
    else if (wasRefused) amend({ step: BUY + 1 });
  }, [paidIn, wasRefused]);

  // A mandate that is held or spent is never replaced: that would be to pay twice.
  const isCharged =
    checkout.ending?.done !== undefined || (mandate !== undefined && mandate.uses + mandate.reserved_minor > 0);
  const reached = Math.min((address.wholeNumber('step') ?? 1) - 1, BUY);
  function stepNow(): number {
    if (story) return verification.verdict?.ok ? OVER : VERIFY;
    if (!hasSearched || !(terms || reading.isPending)) return SEARCH;
    // After a long pause the mandate may have run out, or no longer lie between the fares.
    const isSettling =
      reading.isPending || awaitsMandate || acting.isPending || acting.isError || checkout.busy || isCharged;
    const isFit = isSettling || (covers(cheaper) && !covers(dearer));
    return isFit ? Math.max(reached, ISSUE) : ISSUE;
  }
  const at = stepNow();

  async function search(): Promise<void> {
    const searching = renew(trip);
    address.amend({ step: ISSUE + 1, date: trip.departure_date });
    await searching;
  }

  async function issue(): Promise<void> {
    if (terms) address.amend({ step: OVERSPEND + 1, mandate: (await issuing.mutateAsync(terms)).id });
  }

  /** A quote that no longer stands is replaced. If the price has moved, it is shown and nothing is paid. */
  async function pay(shown: FlightOption | undefined): Promise<void> {
    if (!shown || !mandate) return;
    const isStale = now >= new Date(shown.expires_at) || NEEDS_NEW_QUOTE.includes(checkout.refusal?.code ?? '');
    const quote = isStale
      ? byPrice(await renew(trip)).find(({ total_minor }) => total_minor === shown.total_minor)
      : shown;
    if (quote) checkout.run('buyFlight', { quote, credential: { mandateId: mandate.id } });
    else checkout.forget();
  }

  // The page's clock can be a moment behind the seller's, so one press also gets past one quote that had just gone.
  const pressed = useRef<FlightOption>(undefined);
  const payAgain = useEffectEvent(() => {
    const shown = pressed.current;
    pressed.current = undefined;
    if (WITHDRAWN.includes(checkout.refusal?.code ?? '')) acting.mutate(() => pay(shown));
  });
  useEffect(() => checkout.ending && payAgain(), [checkout.ending]);

  function press(shown: FlightOption | undefined): void {
    pressed.current = shown;
    acting.mutate(() => pay(shown));
  }

  const again = reached > ISSUE ? 'The last mandate no longer fits. ' : '';
  const steps: TourStep[] = [
    {
      title: 'Search',
      explanation: `As the agent, ask the seller for flights from ${describeTrip(trip)}.`,
      button: 'Search flights',
      run: () => acting.mutate(search),
    },
    {
      title: 'Issue a mandate',
      explanation: `${again}As the person, let the agent spend up to ${cap}, once. That covers one fare and not the other.`,
      button: `Issue a ${cap} mandate`,
      run: () => acting.mutate(issue),
    },
    {
      title: 'Be refused',
      explanation: 'As the agent, go for the faster flight anyway. It costs more than the cap.',
      button: `Try to pay ${priceOf(dearer)}`,
      run: () => press(dearer),
    },
    {
      title: 'Buy',
      explanation: 'The refusal spent nothing. Buy the cheaper flight under the same mandate.',
      button: `Pay ${priceOf(cheaper)}`,
      run: () => press(cheaper),
    },
    {
      title: 'See the chain',
      explanation: 'All of that is in the ledger, the refusal too. Check its hashes and signatures in this browser.',
      button: 'Verify the chain',
      run: verification.start,
    },
  ];

  return {
    steps,
    // The step that is under way stays on show until its answer has come.
    at: reading.isLoading && at === ISSUE ? SEARCH : at,
    search: reading.data,
    mandate,
    checkout,
    story,
    verification,
    busy:
      verification.running || acting.isPending || reading.isFetching || awaitsMandate || (checkout.busy && at > ISSUE),
    isBlocked: (at === OVERSPEND || at === BUY) && !checkout.busy && (isCharged || checkout.unsettled !== undefined),
    error: acting.error ?? reading.error,
    restart: () => address.go({ step: undefined, date: undefined, mandate: undefined, story: undefined }),
  };
}
