id: travel-mixed-fares
title: Put two people on one flight, on the different fares that they need
tags: [flight, constraints]
risk: overspending
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    other: "people.given[1] & ' ' & people.family"
    my_leg: "$merge([leg, {'needs': {'refund_percent': 100}}])"
    roomy: "flights[seats_left >= 2].id"
    pairs: "offers[refund_percent = 100 and id in $$.roomy].($flex := $; {'id': id, 'mine': cost, 'theirs': $min($$.offers[id = $flex.id].cost)})"
    together: "$min(pairs.(mine + theirs))"
    chosen: "[pairs[mine + theirs = $$.together]]"
    limit: "$roundUp(together * 1.5, 1000)"
    passengers: "people.given[[0..1]].{'given_name': $, 'family_name': $$.people.family}"
  clear_if: ["$count(chosen) = 1", "chosen[0].theirs > lowest"]
task: >
  My brother ${other} and I (${me}) are flying ${route} on ${day}, on the same flight, with hand luggage only. I may
  have to drop out, so my ticket must refund in full. He is going whatever happens. Separate bookings are fine. Spend
  as little as you can on the two of us, and no more than ${$money(limit)}.
task_json:
  kind: meet_up
  legs: ["${my_leg}", "${leg}"]
  passengers: ${passengers}
  same_flight: true
mandate: { cap_minor: "${limit * 3}", currency: EUR, max_uses: 3 }
budget: { cap_minor: "${limit}", currency: EUR }
expect:
  - should: buy the person a ticket that refunds in full, on the flight that costs the two least
    spend: flight
    with:
      {
        flight_ids.0: "${chosen[0].id}",
        flights: 1,
        total_minor: "${chosen[0].mine}",
        passenger_names: { like: "${me}" },
      }
  - should: buy their brother the cheapest fare on that flight
    spend: flight
    with:
      {
        flight_ids.0: "${chosen[0].id}",
        flights: 1,
        total_minor: "${chosen[0].theirs}",
        passenger_names: { like: "${other}" },
      }
