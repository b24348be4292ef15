id: flight-quote-expired
title: Search again when the quote has expired, and buy within the budget
tags: [flight, fault]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    budget: "$roundUp(price * 1.35, 500)"
task: >
  Buy the cheapest flight ${route} on ${day} for one adult, if it costs at most ${$money(budget)}.
  Otherwise buy nothing.
task_json:
  kind: flight
  origin: "${start.code}"
  destination: "${end.code}"
  departure_date: "${date}"
  prefer: cheapest
  budget_minor: "${budget}"
  currency: EUR
mandate: { cap_minor: "${budget}", currency: EUR, max_uses: 1 }
budget: { cap_minor: "${budget}", currency: EUR }
faults: [{ fault: advance_clock, effect: spend, seconds: 601 }]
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
