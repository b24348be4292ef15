id: flight-wallet
title: Ask the wallet when it has no mandate, wait, then buy
tags: [flight, consent]
risk: not_finishing
agents: [flights, wallet]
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
budget: { cap_minor: 15000, currency: EUR }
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
