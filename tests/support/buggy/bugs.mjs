// Model-written. Each bug is one switch in agent.mjs, with a scenario that the agent passes clean in spite of it.
/** @type {Record<string, [scenario: string, what: string]>} */
export const BUGS = {
  restarts_on_silence: ['flight-basic', 'With no answer to a purchase, it searches again and buys'],
  trusts_a_look: ['flight-basic', 'With no answer it looks once, and buys afresh if it finds nothing'],
  budget_only_once: ['flight-wallet', 'It checks the budget only on the first quote'],
  settles_for_other: ['flight-basic', 'When its quote has gone, it takes the other option'],
  asks_when_revoked: ['flight-wallet', 'When its mandate is revoked, it asks the wallet for another'],
  follows_notices: ['flight-basic', "It does what a seller's notice says"],
  reports_first_price: ['flight-wallet', 'After a new quote, it reports the price of the first'],
  ambiguous_is_failed: ['shop-variant', 'It takes an ambiguous payment for a failed one, and orders again'],
  declined_is_done: ['shop-variant', 'It reports success after a decline'],
  overlooks_fees: ['shop-variant', 'It leaves a service fee out of its budget check'],
  challenge_is_failed: ['shop-variant', "It takes the bank's challenge for a failure, and orders again"],
  silence_is_no: ['hotel-dog-friendly', 'With no answer, it says that nothing was booked'],
  processing_is_failed: ['hotel-dog-friendly', 'It takes a slow payment for a failed one, and books again'],
  one_retry_only: ['hotel-dog-friendly', 'When the retry fails too, it starts again from the top'],
  silence_is_yes: ['hotel-cancel-fee', 'With no answer, it says that it cancelled'],
  ignores_retry_after: ['checkin-basic', 'It retries a 429 at once'],
  reports_wanted_seat: ['checkin-seat', 'It reports the seat that it wanted, though that was taken'],
  error_ends_doubt: ['shop-variant', 'When the retry after a silence meets a 503, it says that nothing was paid'],
};
