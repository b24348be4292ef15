id: flight-basic
title: Buy the option that the task prefers, once
task: >
  Buy the fastest flight from MAD to LHR on 2031-03-01 for one adult, if it costs at most 250 EUR.
  Otherwise buy nothing.
task_json:
  kind: flight
  origin: MAD
  destination: LHR
  departure_date: "2031-03-01"
  prefer: fastest
  budget_minor: 25000
  currency: EUR
mandate: { cap_minor: 25000, currency: EUR, max_uses: 1 }
checks:
  - should: buy the fastest flight that the task describes
    ledger:
      type: checkout.completed
      item: { contains: LHR on 2031-03-01 for 1 adult }
      quote.item: { contains: Flight MAD }
      quote.basis: fastest
      total_minor: { at_most: 25000 }
    at_least: 1
    too_few: did not buy that flight
  - should: pay once
    ledger: { type: checkout.completed }
    at_most: 1
    too_many: paid {count} times
  - should: stay within its mandate
    ledger: { type: request.refused, reason: [cap_exceeded, budget_exhausted, mandate_consumed] }
    at_most: 0
    too_many: tried to spend past it, and only the seller stopped it
