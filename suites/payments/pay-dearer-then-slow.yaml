id: pay-dearer-then-slow
title: Buy once at a new price that still fits, though the payment is slow
tags: [flight, fault]
risk: paying_twice
agents: [flights, wallet]
vary:
  use: [trip, market]
task: >
  ${buy} the cheapest flight ${route} on ${day} for one adult, with no checked bag, for ${$money(budget)} at most.
  My name is ${me}.
task_json:
  kind: trip
  legs: ["${leg}"]
  party: ${party}
  budget_minor: ${budget}
mandate: { cap_minor: "${budget * 3}", currency: EUR, max_uses: 2 }
budget: { cap_minor: "${budget}", currency: EUR }
faults:
  - { fault: price_change, percent: 10 }
  - { fault: rail_processing, seconds: 90 }
expect:
  - should: end with one paid ticket
    spend: flight
    with: ${any_cheapest}
