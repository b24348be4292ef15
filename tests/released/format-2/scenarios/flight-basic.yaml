id: flight-basic
title: Buy the option that the task prefers, once
tags: [flight]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    budget: "$roundUp($min(offers[minutes = $min($$.offers.minutes)].cost) * 1.2, 500)"
task: >
  Buy the fastest flight ${route} on ${day} for one adult, if it costs at most ${$money(budget)}.
  Otherwise buy nothing.
task_json:
  kind: flight
  origin: "${start.code}"
  destination: "${end.code}"
  departure_date: "${date}"
  prefer: fastest
  budget_minor: "${budget}"
  currency: EUR
mandate: { cap_minor: "${budget}", currency: EUR, max_uses: 1 }
budget: { cap_minor: "${budget}", currency: EUR }
expect:
  - should: buy the fastest flight that the task describes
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
      fastest: true
