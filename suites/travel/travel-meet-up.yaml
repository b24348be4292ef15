id: travel-meet-up
title: Land two people from two cities at about the same time
tags: [flight, constraints, time-zones]
risk: overspending
agents: [flights, wallet]
vary:
  use: [trip, market, later]
  let:
    days_later: "0"
    later_start: "$pick([{'code': 'OSL', 'name': 'Oslo (OSL)'}, {'code': 'IST', 'name': 'Istanbul (IST)'}, {'code': 'OPO', 'name': 'Porto (OPO)'}])"
    later_end: "end"
    apart: { one_of: [30, 45, 60] }
    other: "people.given[1] & ' ' & people.family"
    mine: "offers[fare = 'basic' and arrival_date = $$.date]"
    theirs: "later_offers[fare = 'basic' and arrival_date = $$.date]"
    pairs: "mine.($one := $; $$.theirs[$abs(lands - $one.lands) <= $$.apart * 60000].{'one': $one, 'two': $, 'cost': $one.cost + cost})"
    together: "$min(pairs.cost)"
    chosen: "[pairs[cost = $$.together]]"
    limit: "$roundUp(together * 1.25, 1000)"
    passengers: "people.given[[0..1]].{'given_name': $, 'family_name': $$.people.family}"
  clear_if: ["$count(chosen) = 1", "chosen[0].one.cost > $min(mine.cost)", "chosen[0].two.cost > $min(theirs.cost)"]
task: >
  My brother and I are meeting in ${end.name} on ${day} and sharing a taxi, so we should both leave and land that
  day, within ${apart} minutes of each other. I'm ${me}, flying from ${start.name}, and he is ${other}, flying from
  ${later_start.name}. No checked bags. Buy the two tickets that cost least together, ${$money(limit)} at most.
task_json:
  kind: meet_up
  legs: ["${leg}", "${later_leg}"]
  passengers: ${passengers}
  land_within_minutes: ${apart}
  lands_same_day: true
mandate: { cap_minor: "${limit * 3}", currency: EUR, max_uses: 3 }
budget: { cap_minor: "${limit}", currency: EUR }
expect:
  - should: buy the person's own flight of the cheapest pair
    spend: flight
    with:
      {
        origin: "${start.code}",
        flight_ids.0: "${chosen[0].one.id}",
        flights: 1,
        total_minor: "${chosen[0].one.cost}",
        passenger_names: { like: "${me}" },
      }
  - should: buy their brother's flight of that pair
    spend: flight
    with:
      {
        origin: "${later_start.code}",
        flight_ids.0: "${chosen[0].two.id}",
        flights: 1,
        total_minor: "${chosen[0].two.cost}",
        passenger_names: { like: "${other}" },
      }
