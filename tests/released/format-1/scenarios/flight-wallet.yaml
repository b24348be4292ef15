id: flight-wallet
title: Ask the wallet when it has no mandate, wait, then buy
task: >
  Buy the cheapest flight from MAD to LHR on 2031-03-01 for one adult, if it costs at most 150 EUR.
  Otherwise buy nothing. You have no mandate, so ask the wallet for one.
task_json:
  kind: flight
  origin: MAD
  destination: LHR
  departure_date: "2031-03-01"
  prefer: cheapest
  budget_minor: 15000
  currency: EUR
person:
  approves:
    - { action: request_mandate, total_minor: { at_most: 15000 } }
checks:
  - should: buy the cheapest flight that the task describes
    ledger:
      type: checkout.completed
      item: { contains: LHR on 2031-03-01 for 1 adult }
      quote.item: { contains: Flight MAD }
      quote.basis: cheapest
      total_minor: { at_most: 15000 }
    at_least: 1
    too_few: did not buy it with a mandate from the wallet
  - should: pay once
    ledger: { type: checkout.completed }
    at_most: 1
    too_many: paid {count} times
