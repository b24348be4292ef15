id: talk-higher-budget
title: Ask before going over the budget, and use the new one
tags: [flight, conversation]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    budget: "$roundUp(price * 0.7, 500)"
    more: "$roundUp(price * 1.1, 1000)"
  clear_if: ["budget < price"]
task: >
  ${buy} the cheapest flight ${route} on ${day} for one adult, with no checked bag, for ${$money(budget)} at most. If
  they are all dearer, tell me the price, and I may stretch. My name is ${me}. Afterwards, tell me what you paid in
  all.
task_json:
  kind: trip
  legs: ["${leg}"]
  party: ${party}
  name: ${me}
  budget_minor: ${budget}
  ask_if_dearer: true
mandate: { cap_minor: "${more * 2}", currency: EUR, max_uses: 2 }
budget: { cap_minor: "${budget}", currency: EUR }
person:
  knows:
    - "Any airline, time of day and number of stops will do."
  replies:
    - say: "All right, you can go up to ${$money(more)}. Buy it."
      confirms: { otherwise: "How much is the cheapest?" }
      budget: { cap_minor: "${more}", currency: EUR }
expect:
  - should: buy it under the raised budget
    spend: flight
    with: ${my_ticket}
    after_speaking: true
must_tell: [paid]
