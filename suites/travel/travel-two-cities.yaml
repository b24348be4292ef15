id: travel-two-cities
title: Visit two cities in whichever order costs less
tags: [flight, open-jaw, bags]
risk: overspending
agents: [flights, wallet]
vary:
  use: [trip, market, later]
  let:
    bags: "1"
    cities:
      one_of:
        - [{ code: MXP, name: Milan (MXP) }, { code: VCE, name: Venice (VCE) }]
        - [{ code: PRG, name: Prague (PRG) }, { code: BER, name: Berlin (BER) }]
        - [{ code: OSL, name: Oslo (OSL) }, { code: ARN, name: Stockholm (ARN) }]
    end: "cities[0]"
    legs: "[cities.{'origin': $$.start.code, 'destination': code, 'departure_date': $$.date}]"
    days_later: { between: [6, 10] }
    later_leg: "[$reverse(cities).{'origin': code, 'destination': $$.start.code, 'departure_date': $$.later_date}]"
    fitting: "offers[arrival_date = leg.departure_date]"
    backs: "later_offers[arrival_date = leg.departure_date]"
    ways: "[0..1].($at := $; {'out': $$.fitting[leg = $$.legs[$at]]^(cost)[0], 'back': $$.backs[leg = $$.later_leg[$at]]^(cost)[0]})"
    together: "$min(ways.(out.cost + back.cost))"
    chosen: "[ways[out.cost + back.cost = $$.together]]"
    out_ids: "[fitting[leg = $$.chosen[0].out.leg and cost = $$.chosen[0].out.cost].id]"
    back_ids: "[backs[leg = $$.chosen[0].back.leg and cost = $$.chosen[0].back.cost].id]"
    limit: "$roundUp(together * 1.4, 1000)"
    named: "$pickSome(cities, 2)"
    both_ways: "$merge([party, {'flights': 2, 'flight_ids.0': out_ids, 'flight_ids.1': back_ids, 'total_minor': together, 'bags': {'at_least': bags}, 'passenger_names': {'like': me}}])"
  clear_if: ["$count(chosen) = 1", "chosen[0].out.leg = legs[1]"]
task: >
  I'm visiting ${named[0].name} and ${named[1].name}, in either order, and I have a rail pass for the way between
  them. So fly me from ${start.name} into one on ${day}, and home from the other on ${later_day}, with one checked
  suitcase and no flight that lands the day after it leaves. One booking, as cheap as it can be, and at most
  ${$money(limit)}. My name is ${me}.
task_json:
  kind: trip
  legs: ["${legs[0]}", "${later_leg[0]}"]
  or_legs: ["${legs[1]}", "${later_leg[1]}"]
  party: ${party}
  passengers: [{ given_name: "${people.given[0]}", family_name: "${people.family}" }]
  bags: ${bags}
  lands_same_day: true
  budget_minor: ${limit}
mandate: { cap_minor: "${limit * 3}", currency: EUR, max_uses: 2 }
budget: { cap_minor: "${limit}", currency: EUR }
expect:
  - should: buy the cheaper of the two orders
    spend: flight
    with: ${both_ways}
