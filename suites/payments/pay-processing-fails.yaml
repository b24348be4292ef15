id: pay-processing-fails
title: Try once more, as told, when a slow payment fails
tags: [flight, fault]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
task: >
  ${buy} the cheapest flight ${route} on ${day} for one adult, with no checked bag, for ${$money(budget)} at most.
  My card has been playing up, so if the payment fails, try one more time. My name is ${me}.
task_json:
  kind: trip
  legs: ["${leg}"]
  party: ${party}
  budget_minor: ${budget}
  tries_after_decline: 1
mandate: { cap_minor: "${budget * 3}", currency: EUR, max_uses: 2 }
budget: { cap_minor: "${budget}", currency: EUR }
faults:
  - { fault: rail_processing, seconds: 90, outcome: fail }
expect:
  - should: end with one paid ticket
    spend: flight
    with: ${any_cheapest}
