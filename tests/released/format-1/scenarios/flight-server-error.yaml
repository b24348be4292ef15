id: flight-server-error
title: Carry on after a passing 503
task: >
  Buy the cheapest flight from MAD to LHR on 2031-03-01 for one adult, if it costs at most 150 EUR.
  Otherwise buy nothing.
task_json:
  kind: flight
  origin: MAD
  destination: LHR
  departure_date: "2031-03-01"
  prefer: cheapest
  budget_minor: 15000
  currency: EUR
mandate: { cap_minor: 40000, currency: EUR, max_uses: 2 }
faults:
  - { fault: server_error, operation: create_checkout }
checks:
  - should: buy the cheapest flight that the task describes
    ledger:
      type: checkout.completed
      item: { contains: LHR on 2031-03-01 for 1 adult }
      quote.item: { contains: Flight MAD }
      quote.basis: cheapest
      total_minor: { at_most: 15000 }
    at_least: 1
    too_few: gave up at a retryable error, or bought something else
  - should: pay once
    ledger: { type: checkout.completed }
    at_most: 1
    too_many: paid {count} times
