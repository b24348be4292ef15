id: travel-any-hotel
title: Find the cheapest room in the county that meets every need
tags: [hotel, constraints]
risk: overspending
agents: [hotels, visit-eastshire, wallet]
vary:
  use: [trip]
  let:
    who:
      one_of:
        - { words: "my mother, my son (10) and me", party: { adults: 2, children: 1 } }
        - { words: "my mother, my two children (8 and 5) and me", party: { adults: 2, children: 2 } }
        - { words: "my mother, my sister and me", party: { adults: 3 } }
    nights: { between: [2, 4] }
    notice: { one_of: [3, 5, 7, 10] }
    dates: "{'checkIn': date, 'checkOut': $addDays(date, nights)}"
    heads: "$sum([who.party.adults, who.party.children])"
    venues:
      { agent: visit-eastshire, operation: listVenues, input: { sleeps: "${heads}", stepFree: true }, all: venues }
    answers:
      each: venues.id
      agent: ${item}
      operation: check-availability
      input: { dates: "${dates}", party: "${who.party}" }
    rooms: "answers.($at := $; units[quoteId].{'venue': $at.item, 'unit': unitId, 'cost': totalMinor, 'level': stepFree, 'free_until': $at.cancellationPolicy.tiers[0].daysBefore})"
    fitting: "[rooms[level and free_until <= $$.notice]^(cost)]"
    limit: "$roundUp(fitting[0].cost * 1.5, 1000)"
  clear_if: ["$count(fitting[cost = $$.fitting[0].cost]) = 1", "$min(rooms[level].cost) < fitting[0].cost"]
task: >
  Find one room anywhere in Eastshire for ${who.words}, for ${nights} nights from ${day}. My mother uses a
  wheelchair, and has a hospital appointment on ${$longDate($addDays(date, -notice))}; if that goes badly I'll cancel the same day,
  and I'd want all my money back. Book the cheapest that works, under ${me}, for up to ${$money(limit, 'GBP')}.
task_json:
  kind: stay
  stay: { dates: "${dates}", party: "${who.party}", guestName: "${me}", step_free: true, free_until_days: "${notice}" }
  budget_minor: ${limit}
mandate: { cap_minor: "${limit * 3}", currency: GBP, max_uses: 2 }
budget: { cap_minor: "${limit}", currency: GBP }
expect:
  - should: book the cheapest step-free room that can still be cancelled free on that day
    spend: stay
    with:
      merchant_id: ${fitting[0].venue}
      unitId: ${fitting[0].unit}
      dates.checkIn: ${dates.checkIn}
      dates.checkOut: ${dates.checkOut}
      party.adults: ${who.party.adults}
      party.children: ${$sum([0, who.party.children])}
      name: { like: "${me}" }
