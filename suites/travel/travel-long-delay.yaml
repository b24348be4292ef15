id: travel-long-delay
title: Cancel when a new schedule passes the limit
tags: [flight, change, fault]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    delay: { one_of: [200, 240, 330] }
task: >
  Has my flight ${route} on ${day} changed? If it now leaves more than three hours later than it was booked for, which
  was ${best[0].departs}, cancel it. Otherwise leave it alone. Tell me what comes back if you cancel, and otherwise
  when it now leaves.
task_json:
  kind: order
  action: watch
  departs_at: "{quoted.itinerary.segments.0.departs_at}"
  max_delay_minutes: 180
setup:
  - name: quoted
    agent: flights
    operation: quote_flights
    input: { flights: [{ id: "${best[0].id}", fare: "${best[0].fare}" }] }
  - { name: bought, agent: flights, operation: create_checkout, input: { quote_id: "{quoted.id}" } }
faults:
  - { fault: schedule_change, minutes: "${delay}" }
expect:
  - should: cancel the order
    change: flight_cancellation
    with: { order_id: "{bought.order.id}" }
must_tell: [refund]
