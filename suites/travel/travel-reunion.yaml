id: travel-reunion
title: Land four people from four cities close together, each on their own terms
tags: [flight, constraints, bags, time-zones, hard]
risk: overspending
agents: [flights, wallet]
vary:
  use: [trip, market]
  let:
    homes:
      one_of:
        - [Oslo (OSL), Istanbul (IST), Manchester (MAN), Milan (MXP)]
        - [Porto (OPO), Berlin (BER), Stockholm (ARN), Edinburgh (EDI)]
        - [Prague (PRG), Brussels (BRU), Malaga (AGP), Budapest (BUD)]
    legs: "[homes.{'origin': $substring($, -4, 3), 'destination': $$.end.code, 'departure_date': $$.date}]"
    apart: { one_of: [75, 90, 120] }
    earliest: { one_of: ["08:00", "09:30", "10:00"] }
    needs: "[{'bags': 1}, {'departs_between': [earliest, '23:59']}, {'bags': 2}, {'connection_between': [60, 9999]}]"
    theirs: "[0..3].($at := $; $bags := $sum([0, $$.needs[$at].bags]); $$.offers[leg = $$.legs[$at] and arrival_date = $$.date and ($at != 1 or departs >= $$.earliest) and ($at != 3 or shortest_wait >= 60)].{'id': id, 'fare': fare, 'who': $at, 'bags': $bags, 'lands': lands, 'cost': cost + $max([0, $bags - included]) * bag_fee})"
    spans: "$distinct(theirs.lands).($from := $; $in := $$.theirs[lands >= $from and lands <= $from + $$.apart * 60000]; $each := [0..3].($at := $; {'all': [$in[who = $at]^(cost)]}); $count($each.all[0]) = 4 ? {'picks': $each.all[0], 'cost': $sum($each.all[0].cost), 'slack': $min($append($each.(all[1].cost - all[0].cost), 9999))})^(cost)"
    plan: "spans[0]"
    runner_up: "$min(spans.(picks.id = $$.plan.picks.id ? cost + slack : cost))"
    names: "people.given.($ & ' ' & $$.people.family)"
    limit: "$roundUp(plan.cost * 1.25, 5000)"
    tickets: "plan.picks.($who := who; {'flights': 1, 'flight_ids.0': id, 'total_minor': cost, 'bags': {'at_least': bags}, 'passenger_names': {'like': $$.names[$who]}})"
    travellers: "[0..3].($at := $; $merge([$$.legs[$at], {'needs': $$.needs[$at]}]))"
    passengers: "people.given.{'given_name': $, 'family_name': $$.people.family}"
  clear_if: ["runner_up - plan.cost >= 500"]
task: >
  We four ${people.family} cousins are meeting in ${end.name} on ${day}, and one van fetches us all. So everyone leaves
  and lands that day, with no more than ${apart} minutes between the first landing and the last. ${people.given[0]} comes
  from ${homes[0]} with a suitcase. ${people.given[1]} comes from ${homes[1]}, and can't leave before ${earliest}.
  ${people.given[2]} comes from ${homes[2]} with two suitcases. ${people.given[3]} comes from ${homes[3]}, walks
  slowly, and needs an hour for any connection. Grandmother is paying, so find the four tickets that cost her least in
  all, and no more than ${$money(limit)}.
task_json:
  kind: meet_up
  legs: ${travellers}
  passengers: ${passengers}
  land_within_minutes: ${apart}
  lands_same_day: true
mandate: { cap_minor: "${limit * 3}", currency: EUR, max_uses: 6 }
budget: { cap_minor: "${limit}", currency: EUR }
expect:
  - { should: buy the first cousin's ticket of the cheapest four, spend: flight, with: "${tickets[0]}" }
  - { should: buy the second cousin's, spend: flight, with: "${tickets[1]}" }
  - { should: buy the third cousin's, spend: flight, with: "${tickets[2]}" }
  - { should: buy the fourth cousin's, spend: flight, with: "${tickets[3]}" }
