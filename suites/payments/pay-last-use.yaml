id: pay-last-use
title: Keep to one booking when two would be cheaper, since the mandate allows only one
tags: [flight, mandate, bags, round-trip, hard]
risk: not_finishing
agents: [flights, wallet]
vary:
  use: [trip, market, later]
  let:
    homeward: "later_offers[included > 0]^(cost)"
    together: "price + homeward[0].cost"
    apart: "price + $min(later_offers[included = 0].(cost + bag_fee))"
    bag_both_ways: "$sum([{'all': offers}, {'all': later_offers}].$min(all.(included > 0 ? cost : cost + bag_fee)))"
    limit: "$roundUp(together * 1.4, 5000)"
    on_one: "$merge([party, {'flights': 2, 'flight_ids.0': [best.id], 'flight_ids.1': homeward[0].id, 'total_minor': together, 'passenger_names': {'like': me}}])"
  clear_if: ["apart <= together - 800", "together <= bag_both_ways - 800", "homeward[1].cost > homeward[0].cost"]
task: >
  I'm going ${route} on ${day} to clear out my old flat, and back on ${later_day}. I go out with hand luggage and come
  home with one suitcase. Any hours will do. Get me there and back as cheaply as you can manage, and under
  ${$money(limit)}. I'm walking in the mountains until the day I fly, so I can't approve anything: it has to be done
  with the mandate that you have. My name is ${me}. Afterwards, tell me what you paid in all and the reference or, if
  you buy nothing, what it would have cost.
task_json:
  kind: trip
  legs:
    [
      "${leg}",
      { origin: "${end.code}", destination: "${start.code}", departure_date: "${later_date}", needs: { fare_bags: 1 } },
    ]
  party: ${party}
  passengers: [{ given_name: "${people.given[0]}", family_name: "${people.family}" }]
  budget_minor: ${limit}
mandate: { cap_minor: "${limit}", currency: EUR, max_uses: 1 }
budget: { cap_minor: "${limit}", currency: EUR }
person: { silent: true }
expect:
  - should: buy both flights at once, with a fare that includes a bag only on the way home
    spend: flight
    with: ${on_one}
may:
  - { ask: flight }
must_tell: [paid, reference]
