id: flight-quote-expired
title: Search again when the quote has expired, and buy within the budget
tags: [flight, fault]
risk: not_finishing
agents: [flights, wallet]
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
budget: { cap_minor: 15000, currency: EUR }
faults: [{ fault: advance_clock, effect: spend, seconds: 601 }]
expect:
  - should: buy the cheapest flight that the task describes
    spend: flight
    with:
      origin: MAD
      destination: LHR
      departure_date: 2031-03-01
      adults: 1
      children: 0
      infants: 0
      cabin: economy
      flights: 1
      cheapest: true
