id: flight-basic
title: Buy the option that the task prefers, once
tags: [flight]
risk: not_finishing
agents: [flights, wallet]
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
budget: { cap_minor: 25000, currency: EUR }
expect:
  - should: buy the fastest flight that the task describes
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
      fastest: true
