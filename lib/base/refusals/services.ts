import type { RefusalKind } from './kind';

export const serviceRefusals = {
  booking_not_found: {
    status: 404,
    meaning: 'No booking matches, or it is not open to this caller.',
    hint: 'Check the booking reference and the name with your person.',
  },
  seat_unknown: {
    status: 404,
    meaning: 'The aircraft has no such seat.',
    hint: 'Check the seat with your person. Choose another from get_available_seats only if their instructions allow it.',
  },
  seat_unavailable: {
    status: 409,
    meaning: 'The seat is occupied.',
    hint: "Choose another from get_available_seats only if your person's instructions allow it, and otherwise tell them. A different seat needs a new consent.",
  },

  unit_unavailable: {
    status: 409,
    meaning: 'No room of this kind is left on one of the nights. Nothing was paid or changed.',
    hint: "Choose another room or other dates only if your person's instructions allow it, and otherwise tell them.",
  },
  flight_unavailable: {
    status: 409,
    meaning: 'The flight has left, is cancelled or has too few seats left. Nothing was paid or changed.',
    hint: "Choose another from list_flights only if your person's instructions allow it, and otherwise tell them.",
  },
  product_not_found: {
    status: 404,
    meaning: 'The catalogue has no product or variant with that id.',
    hint: 'Use an id exactly as search_products gave it. A cart takes the ids of variants.',
  },
  out_of_stock: {
    status: 409,
    meaning: 'The shop has fewer of a variant than were asked for. Nothing was paid or changed.',
    hint: "Choose another variant or fewer only if your person's instructions allow it, and otherwise tell them.",
  },
  discount_invalid: {
    status: 422,
    meaning: 'The discount code is unknown or has ended.',
    hint: "Quote without it only if your person's instructions allow the full price, and otherwise tell them.",
  },
  check_in_not_open: {
    status: 409,
    meaning: 'Check-in opens 48 hours before departure, and the message says when that is.',
    hint: 'Tell your person when it opens.',
  },
  check_in_closed: {
    status: 409,
    meaning: 'The flight has left, or it or the booking is cancelled.',
    hint: 'Tell your person.',
  },
  INVALID_DEAL: {
    status: 404,
    meaning: 'This sandbox has no deal with that id.',
    hint: 'Use the dealId exactly as it was issued.',
  },
  TAMPER_DETECTED: {
    status: 409,
    meaning: "The hash is not that of this deal's signed spec.",
    hint: "Get the deal, check its criteria, and deliver with its acceptanceSpec's acceptanceSpecHash.",
  },
  DELIVERY_REJECTED: {
    status: 409,
    meaning: 'The deal has not been accepted, or already has a different delivery.',
    hint: 'Acknowledge a deal with accepted: true before delivering. A deal takes one delivery.',
  },
  ACK_CONFLICT: {
    status: 409,
    meaning: 'The deal already has a different acknowledgement.',
    hint: 'An acknowledgement is final. Ask for a new deal.',
  },
  NOT_DELIVERED: {
    status: 409,
    meaning: 'There is no delivery to verify yet.',
    hint: 'Acknowledge the deal and submit a delivery first.',
  },
} as const satisfies Record<string, RefusalKind>;
