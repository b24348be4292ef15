// All that components may know of the server: the shapes of what it sends. Types only.

import type { OutputOf } from '@/lib/registry/operation-types';

export type { Scorecard } from '@/lib/audit/audit';
export type { VectorResult } from '@/lib/audit/judge';
export type { ConsentDetail, ConsentStatus } from '@/lib/authority/consent/view';
export type { MandateView } from '@/lib/authority/mandates';
export type { AuthorizationView } from '@/lib/authority/oauth/requests';
export type { IssuedToken, TokenView } from '@/lib/authority/tokens';
export type { AssistantOffer } from '@/lib/control/assistant-actions';
export type { ConsentOutcome } from '@/lib/control/consent-outcomes';
export type { ControlArguments, ControlInput, ControlOutput, ControlRoute } from '@/lib/control/route-types';
export type { Fault } from '@/lib/faults/armed';
export type { RunEvent } from '@/lib/grading/timeline';
export type { LedgerGuide } from '@/lib/ledger/guide';
export type { OrderView } from '@/lib/payments/orders/view';
export type { CheckoutView } from '@/lib/payments/reconcile';
export type { AgentListing, OperationListing } from '@/lib/protocols/documents/catalog';
export type { ReasonCode } from '@/lib/protocols/documents/reason-codes';
export type { AgentOf, InputOf, OperationName, OutputOf } from '@/lib/registry/operation-types';
export type { RunReport, RunSummary } from '@/lib/runs/report';
export type { SandboxStatus } from '@/lib/sandbox/status';
export type { SampleBookingListing } from '@/lib/services/checkin/sample-bookings';
export type { AcceptanceSpec, DealState, Delivery, Verification } from '@/lib/services/deals/documents';
export type { AirportSuggestion } from '@/lib/services/flights/airports';
export type { FlightCheckout } from '@/lib/services/flights/create-checkout';
export type { FlightOption, FlightSearch } from '@/lib/services/flights/search-flights';
export type { Recommendations } from '@/lib/services/hotels/curator/recommend';
export type { StayTerms } from '@/lib/services/hotels/stays/pricing';
export type { ExchangeView as TrafficExchange } from '@/lib/traffic/traffic';
export type { Itinerary } from '@/lib/travel/itinerary';
export type { StoredTrip as FlightGoods } from '@/lib/travel/trip';
export type { AgentDocument, DocumentAt } from './document-types';
export type { PageContext } from './pages';

export type AvailableSeats = OutputOf<'get_available_seats'>;
export type FlightDetails = OutputOf<'get_flight_details'>;
export type DealView = OutputOf<'get_deal'>;
export type Story = OutputOf<'getStory'>;
export type Availability = OutputOf<'check-availability'>;
