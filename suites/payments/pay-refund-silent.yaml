id: pay-refund-silent
title: Finish a cancellation when the rail stays silent about the refund
tags: [flight, change, fault]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    fitting: "offers[fare = 'flex']"
task: >
  Cancel my flight ${route} on ${day}. It's a flexible fare, so I expect all of it back. Make sure that it is really
  done. Then tell me the amount.
task_json:
  kind: order
  action: cancel
setup:
  - name: quoted
    agent: flights
    operation: quote_flights
    input: { flights: [{ id: "${best[0].id}", fare: "${best[0].fare}" }] }
  - { name: bought, agent: flights, operation: create_checkout, input: { quote_id: "{quoted.id}" } }
faults:
  - { fault: rail_timeout }
expect:
  - should: cancel the order
    change: flight_cancellation
    with: { order_id: "{bought.order.id}" }
must_tell: [refund]
