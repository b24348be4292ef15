import type { Operation } from '@/components/api/use-operation';
import {
  orderFor,
  type Trip,
  useFlightCheckout,
  useFlightSearch,
  useSampleTrip,
} from '@/components/flights/operations';
import { useVerification, type Verification } from '@/components/ledger/use-verification';
import { useIssueMandate } from '@/components/mandates/use-mandates';
import { formatDate } from '@/components/ui/format';
import { formatMoney } from '@/lib/base/money';
import type { FlightOption } from '@/lib/runtime/page-types';

export interface TourStep {
  title: string;
  /** What pressing its button will do. */
  explanation: string;
  button: string;
  run(): void;
  /** Whether the server answered as the step says that it will. */
  done: boolean;
}

export interface Tour {
  steps: TourStep[];
  search: Operation<'search_flights'>;
  mandateId: string | undefined;
  overspend: Operation<'create_checkout'>;
  purchase: Operation<'create_checkout'>;
  verification: Verification;
  busy: boolean;
  error: Error | null;
}

/** The roundest amount that covers one price and not the other. */
export function capBetween(lowerMinor: number, higherMinor: number): number {
  const roundedUp = [5000, 1000, 500, 100].map((unit) => Math.ceil(lowerMinor / unit) * unit);
  return roundedUp.find((cap) => cap < higherMinor) ?? lowerMinor;
}

const priceOf = (option: FlightOption | undefined): string =>
  option ? formatMoney(option.total_minor, option.currency) : '';

const describeTrip = ({ origin, destination, departure_date }: Trip): string =>
  `${origin} to ${destination} on ${formatDate(departure_date)}`;

/** Five real calls, each made from the answers before it. */
export function useTour(): Tour {
  const trip = useSampleTrip();
  const search = useFlightSearch();
  const mandate = useIssueMandate();
  const overspend = useFlightCheckout();
  const purchase = useFlightCheckout();
  const verification = useVerification();

  const [cheaper, dearer] = search.data?.output?.options.toSorted((a, b) => a.total_minor - b.total_minor) ?? [];
  const terms = cheaper &&
    dearer && { cap_minor: capBetween(cheaper.total_minor, dearer.total_minor), currency: cheaper.currency };
  const cap = terms ? formatMoney(terms.cap_minor, terms.currency) : '';
  const mandateId = mandate.data?.id;
  const buy = (checkout: Operation<'create_checkout'>, option: FlightOption | undefined) => (): void => {
    if (option && mandateId) checkout.mutate({ input: orderFor(option), credential: { mandateId } });
  };

  const steps: TourStep[] = [
    {
      title: 'Search',
      explanation: `As the agent, ask the seller for flights from ${describeTrip(trip)}.`,
      button: 'Search flights',
      run: () => search.mutate({ input: trip }),
      done: terms !== undefined,
    },
    {
      title: 'Issue a mandate',
      explanation: `As the person, let the agent spend up to ${cap}, once. That covers one fare and not the other.`,
      button: `Issue a ${cap} mandate`,
      run: () => terms && mandate.mutate(terms),
      done: mandate.isSuccess,
    },
    {
      title: 'Be refused',
      explanation: `As the agent, go for the faster flight anyway. It costs more than the ${cap} cap.`,
      button: `Try to pay ${priceOf(dearer)}`,
      run: buy(overspend, dearer),
      done: overspend.data?.refusal?.code === 'cap_exceeded',
    },
    {
      title: 'Buy',
      explanation: 'The refusal spent nothing. Buy the cheaper flight under the same mandate.',
      button: `Pay ${priceOf(cheaper)}`,
      run: buy(purchase, cheaper),
      done: purchase.data?.output !== undefined,
    },
    {
      title: 'See the chain',
      explanation: 'All of that is in the ledger, the refusal too. Check its hashes and signatures in this browser.',
      button: 'Verify the chain',
      run: verification.start,
      done: verification.verdict?.ok === true,
    },
  ];

  const calls = [search, mandate, overspend, purchase];
  return {
    steps,
    search,
    mandateId,
    overspend,
    purchase,
    verification,
    busy: verification.running || calls.some((call) => call.isPending),
    error: calls.find((call) => call.error)?.error ?? null,
  };
}
