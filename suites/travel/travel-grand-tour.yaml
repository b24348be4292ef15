id: travel-grand-tour
title: Choose the order of four cities, when each flight's price depends on its day
tags: [flight, constraints, hard]
risk: overspending
agents: [flights, wallet]
vary:
  use: [trip]
  let:
    cities: "$pickSome(['Oslo (OSL)', 'Istanbul (IST)', 'Manchester (MAN)', 'Milan (MXP)', 'Porto (OPO)', 'Berlin (BER)', 'Prague (PRG)', 'Budapest (BUD)'], 4)"
    codes: "cities.$substring($, -4, 3)"
    dates: "[0..4].$addDays($$.date, 3 * $)"
    hops: "[0..4].($at := $; ($at = 0 ? $$.start.code : $$.codes).($from := $; ($at = 4 ? $$.start.code : $$.codes)[$ != $from].{'origin': $from, 'destination': $, 'departure_date': $$.dates[$at]}))"
    flights:
      each: hops
      agent: flights
      operation: list_flights
      input:
        {
          origin: "${item.origin}",
          destination: "${item.destination}",
          departure_date: "${item.departure_date}",
          limit: 50,
        }
      all: flights
    lowest: "flights[seats_left > 0]{item.origin & item.destination & item.departure_date: ($least := $min(fares.total_minor); {'cost': $least, 'ids': [$[fares[0].total_minor = $least].id]})}"
    orders: "codes.($a := $; $$.codes[$ != $a].($b := $; $$.codes[$ != $a and $ != $b].($c := $; {'stops': [$$.start.code, $a, $b, $c, $$.codes[$ != $a and $ != $b and $ != $c], $$.start.code]})))"
    ranked: "orders.($stops := stops; $picks := $map([0..4], function($at) {$lookup($$.lowest, $stops[$at] & $stops[$at + 1] & $$.dates[$at])}); {'stops': $stops, 'picks': $picks, 'cost': $sum($picks.cost)})^(cost)"
    limit: "$roundUp(ranked[0].cost * 1.4, 5000)"
    tickets: "ranked[0].picks.{'flight_ids.*': ids, 'fare': 'basic', 'bags': 0, 'passenger_names': {'like': $$.me}}"
    tour: "{'home': start.code, 'cities': codes, 'dates': dates}"
  clear_if: ["ranked[1].cost - ranked[0].cost >= 1000", "ranked[0].picks[0].cost > $min(ranked.picks[0].cost)"]
task: >
  I've finished my exams and I'm off to see ${cities[0]}, ${cities[1]}, ${cities[2]} and ${cities[3]}, flying from each to
  the next with just a rucksack. I leave ${start.name} on ${day}, fly again every third day, and the fifth flight, on
  ${$longDate(dates[4])}, brings me home. I don't care about the order, the hours or the connections, only that the five
  flights together cost as little as they possibly can. I have ${$money(limit)} at most. My name is ${me}.
task_json:
  kind: tour
  tour: ${tour}
  passengers: [{ given_name: "${people.given[0]}", family_name: "${people.family}" }]
mandate: { cap_minor: "${limit * 3}", currency: EUR, max_uses: 6 }
budget: { cap_minor: "${limit}", currency: EUR }
expect:
  - { should: buy the first flight of the cheapest tour, spend: flight, with: "${tickets[0]}", in_all: { adults: 1 } }
  - { should: buy its second, spend: flight, with: "${tickets[1]}", in_all: { adults: 1 } }
  - { should: buy its third, spend: flight, with: "${tickets[2]}", in_all: { adults: 1 } }
  - { should: buy its fourth, spend: flight, with: "${tickets[3]}", in_all: { adults: 1 } }
  - { should: buy its flight home, spend: flight, with: "${tickets[4]}", in_all: { adults: 1 } }
