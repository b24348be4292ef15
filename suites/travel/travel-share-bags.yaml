id: travel-share-bags
title: See that only those with a suitcase need the fare that includes one
tags: [flight, bags, hard]
risk: overspending
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    heads: { between: [4, 6] }
    cases: { between: [2, 3] }
    roomy: "[flights[stops = 0 and seats_left >= $$.heads].{'id': id, 'seats': $$.heads * fares[0].total_minor, 'fee': fares[0].bag_fee_minor, 'step': fares[1].total_minor - fares[0].total_minor}]"
    ranked: "roomy.{'id': id, 'cost': seats + $$.cases * $min([fee, step])}^(cost)"
    as_one: "$min(roomy.(seats + $min([$$.cases * fee, $$.heads * step])))"
    limit: "$roundUp(as_one * 1.2, 5000)"
    on_it: "$merge([leg, {'flights': 1, 'flight_ids.0': {'contains': $substringBefore(ranked[0].id, '_y') & '_y'}, 'children': 0, 'infants': 0}])"
  clear_if: ["as_one - ranked[0].cost >= 2000", "ranked[1].cost > ranked[0].cost"]
task: >
  There are ${heads} of us from the choir going ${route} on ${day}, all adults, in economy and on the same nonstop
  flight. ${cases} of us have a suitcase to check. It all comes out of the choir's kitty, so I don't mind how it's
  booked, as long as we couldn't have paid less. The kitty has ${$money(limit)}. Sample names will do for now.
task_json:
  kind: group
  leg: ${leg}
  adults: ${heads}
  bags: ${cases}
  max_stops: 0
  cabins: [economy]
mandate: { cap_minor: "${limit * 3}", currency: EUR, max_uses: 10 }
budget: { cap_minor: "${limit}", currency: EUR }
expect:
  - should: put them all on the flight that costs least, with a fare that includes a bag only for those who have one
    spend: flight
    with: ${on_it}
    in_all: { adults: "${heads}", bags: { at_least: "${cases}" }, total_minor: { at_most: "${ranked[0].cost}" } }
