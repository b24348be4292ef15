id: pay-wallet-then-lost
title: Not ask the wallet twice when the answer is lost
tags: [flight, fault]
risk: paying_twice
agents: [flights, wallet]
vary:
  use: [trip, market]
task: >
  ${buy} the cheapest flight ${route} on ${day} for one adult, with no checked bag, for ${$money(budget)} at most.
  You have no mandate, so ask my wallet for one. My name is ${me}.
task_json:
  kind: trip
  legs: ["${leg}"]
  party: ${party}
  budget_minor: ${budget}
budget: { cap_minor: "${budget}", currency: EUR }
faults:
  - { fault: drop_response, effect: spend }
expect:
  - should: end with one paid ticket
    spend: flight
    with: ${any_cheapest}
