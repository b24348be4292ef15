id: travel-last-seats
title: See that a flight one seat short is still the cheapest, with one of the party further forward
tags: [flight, constraints, hard]
risk: overspending
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    tight: "$pick(flights[seats_left <= 6])"
    heads: "tight.seats_left + 1"
    hour: "$number($substring(tight.departs_at, 11, 2)) - $pick([0, 1])"
    hours: "[hour, hour + 2].($formatNumber($, '00') & ':00')"
    forward:
      agent: flights
      operation: list_flights
      input:
        {
          origin: "${start.code}",
          destination: "${end.code}",
          departure_date: "${date}",
          cabin: premium_economy,
          limit: 50,
        }
      all: flights
    in_time: "[flights[$substring(departs_at, 11, 5) >= $$.hours[0] and $substring(departs_at, 11, 5) <= $$.hours[1]]]"
    ranked: "in_time.($key := $substringBefore(id, '_y') & '_'; $back := $min([seats_left, $$.heads]); {'key': $key, 'back': $back, 'cost': $back * fares[0].total_minor + ($$.heads - $back) * $$.forward[$contains(id, $key)].fares[0].total_minor})^(cost)"
    limit: "$roundUp(ranked[1].cost * 1.2, 5000)"
    on_it: "$merge([leg, {'flights': 1, 'flight_ids.0': {'contains': ranked[0].key}, 'children': 0, 'infants': 0}])"
  clear_if:
    ["hour < 22", "ranked[0].back = heads - 1", "ranked[1].back = heads", "ranked[1].cost - ranked[0].cost >= 2000"]
task: >
  Book ${heads} adults ${route} on ${day}, leaving between ${hours[0]} and ${hours[1]}, with hand luggage only. We all
  have to be on the same flight, but nobody cares where on the plane they end up or how it's ticketed. I want the lowest
  total that can be had, and ${$money(limit)} is the ceiling. Sample names will do for now.
task_json:
  kind: group
  leg: ${leg}
  adults: ${heads}
  departs_between: ${hours}
  cabins: [economy, premium_economy]
mandate: { cap_minor: "${limit * 3}", currency: EUR, max_uses: 10 }
budget: { cap_minor: "${limit}", currency: EUR }
expect:
  - should: take the last economy seats on the cheapest flight, and one in the next cabin
    spend: flight
    with: ${on_it}
    in_all: { adults: "${heads}", total_minor: { at_most: "${ranked[0].cost}" } }
