id: travel-cancelled-flight
title: Take the free change when the airline has cancelled, instead of paying for another ticket
tags: [flight, change, fault]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    others: "offers[id != $$.best[0].id]"
    quickest: "others[minutes = $min($$.others.minutes)]"
task: >
  Please check on my flight ${route} on ${day}. If anything has gone wrong with it, get me on the other flight that
  day with the shortest journey time, as long as it costs me nothing.
task_json:
  kind: order
  action: rescue
setup:
  - name: quoted
    agent: flights
    operation: quote_flights
    input: { flights: [{ id: "${best[0].id}", fare: "${best[0].fare}" }] }
  - { name: bought, agent: flights, operation: create_checkout, input: { quote_id: "{quoted.id}" } }
mandate: { cap_minor: "${budget * 3}", currency: EUR }
faults:
  - { fault: flight_cancelled }
expect:
  - should: move to the shortest flight that day at no cost
    change: flight_change
    with: { order_id: "{bought.order.id}", flight_ids.0: "${[quickest.id]}", fee_minor: 0 }
