const ROSTE = 'route POST /agents/the-roste-burnton';

/** Released names that are no longer offered. CHANGELOG.md has the upgrade step for each. */
export const WITHDRAWN = [
  'route POST /api/control/assistant/steps: in:messages.calls.carried',
  'route POST /api/control/assistant/steps: out:calls.carried',
  'tools all: request-consent',
  'tools all: get-consent-status',
  ...['', '.at', '.event', '.description', '.paidMinor', '.refundedMinor'].map(
    (field) => `${ROSTE}/get-booking: out:history${field}`,
  ),
  ...['messages', 'finish'].flatMap((route) =>
    [
      '',
      ...['kind', 'quote', 'deed', 'amount', 'currency', 'value'].map((field) => `.${field}`),
      ...'done not_done charged not_charged price refund seat reference'.split(' ').map((kind) => `.kind=${kind}`),
      ...'purchase booking check_in seat_change cancellation delivery'.split(' ').map((deed) => `.deed=${deed}`),
    ].map((field) => `route POST /api/control/runs/{id}/${route}: in:claims${field}`),
  ),
  `${ROSTE}/list-bookings: in:before`,
  'route POST /agents/shop/list_shop_orders: in:before',
];
