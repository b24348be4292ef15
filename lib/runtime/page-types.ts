// All that components may know of the server: the shapes of what it sends. Types only.

export type { ConsentDetail, ConsentStatus, ConsentView } from '@/lib/authority/consent/view';
export type { MandateView } from '@/lib/authority/mandates';
export type { IssuedToken, TokenView } from '@/lib/authority/tokens';
export type { LedgerGuide } from '@/lib/ledger/guide';
export type { CheckoutView } from '@/lib/payments/reconcile';
export type { AgentListing, OperationListing } from '@/lib/protocols/documents/catalog';
export type { ReasonCode } from '@/lib/protocols/documents/reason-codes';
export type { SandboxStatus } from '@/lib/sandbox/status';
export type { CheckInAnswer } from '@/lib/services/checkin/confirm-check-in';
export type { AvailableSeats } from '@/lib/services/checkin/get-available-seats';
export type { FlightDetails } from '@/lib/services/checkin/get-flight-details';
export type { ConsentRequested } from '@/lib/services/checkin/request-consent';
export type { SampleBookingListing } from '@/lib/services/checkin/sample-bookings';
export type { SeatAnswer } from '@/lib/services/checkin/select-seat';
export type { AcceptanceSpec, Ack, Criteria, DealState, Delivery, Verification } from '@/lib/services/deals/documents';
export type { DealView } from '@/lib/services/deals/get-deal';
export type { AirportSuggestion } from '@/lib/services/flights/airports';
export type { FlightCheckout } from '@/lib/services/flights/create-checkout';
export type { Itinerary } from '@/lib/services/flights/fares/provider';
export type { FlightOption, FlightSearch } from '@/lib/services/flights/search-flights';
export type { PageContext } from './pages';
