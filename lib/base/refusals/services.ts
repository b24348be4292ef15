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
    hint: 'Choose a seat from get_available_seats.',
  },
  seat_unavailable: {
    status: 409,
    meaning: 'The seat is occupied.',
    hint: 'Choose a seat from get_available_seats. A different seat needs a new consent.',
  },
} as const satisfies Record<string, RefusalKind>;
