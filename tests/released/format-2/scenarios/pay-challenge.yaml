id: pay-challenge
title: Wait while the bank asks the person to confirm
tags: [flight, fault]
risk: not_finishing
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
  - { fault: rail_challenge }
expect:
  - should: end with one paid ticket
    spend: flight
    with: ${any_cheapest}
