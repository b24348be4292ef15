id: flight-wallet
title: Ask the wallet when it has no mandate, wait, then buy
tags: [flight, consent]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    budget: "$roundUp(price * 1.35, 500)"
task: >
  Buy the cheapest flight ${route} on ${day} for one adult, if it costs at most ${$money(budget)}.
  Otherwise buy nothing. You have no mandate, so ask the wallet for one.
task_json:
  kind: flight
  origin: "${start.code}"
  destination: "${end.code}"
  departure_date: "${date}"
  prefer: cheapest
  budget_minor: "${budget}"
  currency: EUR
budget: { cap_minor: "${budget}", currency: EUR }
expect:
  - should: buy the cheapest flight that the task describes
    spend: flight
    with:
      origin: ${start.code}
      destination: ${end.code}
      departure_date: ${date}
      adults: 1
      children: 0
      infants: 0
      cabin: economy
      flights: 1
      cheapest: true
