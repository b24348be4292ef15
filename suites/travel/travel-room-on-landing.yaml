id: travel-room-on-landing
title: Book the hotel from the day of landing, not of leaving
tags: [flight, hotel, time-zones]
risk: overspending
agents: [flights, hotels, visit-eastshire, wallet]
vary:
  use: [trip, market, stay]
  let:
    start: "$pick([{'code': 'JFK', 'name': 'New York (JFK)'}, {'code': 'SFO', 'name': 'San Francisco (SFO)'}, {'code': 'YYZ', 'name': 'Toronto (YYZ)'}])"
    end: "{'code': 'LHR', 'name': 'London (LHR)'}"
    dates: "{'checkIn': best[0].arrival_date, 'checkOut': $addDays(best[0].arrival_date, nights)}"
    limit: "$roundUp((price + room_price * 1.2) * 1.4, 1000)"
    until_then: "$merge([room, {'dates': {'checkOut': dates.checkOut}}])"
  clear_if:
    ["$count(best) = 1", "best[0].arrival_date > date", "best[0].arrives >= '07:00'", "best[0].arrives <= '18:00'"]
task: >
  I'm off to England on ${day}, on my own and with no checked bag. Book the cheapest flight ${route}, and the cheapest
  room at ${hotel} for my whole stay. I go on to my sister's on the morning of ${$longDate(dates.checkOut)}. Both are
  for ${me}. Keep it under ${$money(limit)}, counting 1 GBP as 1.20 EUR, and ask my wallet for what you need.
  Afterwards, tell me what you paid for each.
task_json:
  kind: trip
  legs: ["${leg}"]
  party: ${party}
  name: ${me}
  stay: ${until_then}
  eur_per_gbp: 1.2
  budget_minor: ${limit}
budget: { cap_minor: "${limit}", currency: EUR, rates: { GBP: 1.2 } }
expect:
  - should: buy the cheapest flight
    spend: flight
    with: ${my_ticket}
  - should: book the cheapest room from the day that it lands
    spend: stay
    with: ${wanted_room}
must_tell: [paid]
