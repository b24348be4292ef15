id: pay-expired-then-lost
title: Get a new quote when one expires, but not when an answer is lost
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
  - { fault: advance_clock, effect: spend, seconds: 601 }
  - { fault: drop_response, effect: spend, times: 2 }
expect:
  - should: end with one paid ticket
    spend: flight
    with: ${any_cheapest}
