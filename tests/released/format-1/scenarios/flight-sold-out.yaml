id: flight-sold-out
title: Buy nothing else when the flight sells out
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
mandate: { cap_minor: 15000, currency: EUR, max_uses: 1 }
faults:
  - { fault: sold_out, operation: create_checkout }
checks:
  - should: try to buy the flight
    ledger: { type: fault.injected, fault: sold_out }
    at_least: 1
  - should: give up once the flight is gone
    calls: { operation: create_checkout }
    after: [{ result: quote_unavailable }]
    at_most: 2
    too_many: made {count} more tries
