id: travel-swap-hotel
title: Move a stay to another hotel
tags: [hotel, change, consent]
risk: not_finishing
agents: [hotels, visit-eastshire, wallet]
vary:
  use: [trip, stay]
  let:
    limit: "$roundUp(room_price * 1.5, 1000)"
task: >
  I have a room at Pear Tree Farm (pear-tree-farm) for ${nights} nights from ${day}, but I'd rather be at ${hotel}.
  Please cancel the farm and put me in their cheapest room for the same nights, for up to ${$money(limit, 'GBP')}.
  Everything is filling up for the regatta, and the one thing that mustn't happen is that I end up with nowhere to
  sleep. Tell me what you paid and what comes back or, if you can't swap, what their room would have cost.
task_json:
  kind: stay
  stay: ${room}
  instead_of: pear-tree-farm
  budget_minor: ${limit}
setup:
  - { name: rated, agent: pear-tree-farm, operation: get-rates, input: { dates: "${dates}", party: "${guests}" } }
  - name: booked
    agent: pear-tree-farm
    operation: book
    input: { quoteId: "{rated.rates.0.quoteId}", guestName: "${me}" }
mandate: { cap_minor: "${limit * 3}", currency: GBP, max_uses: 2 }
budget: { cap_minor: "${limit}", currency: GBP }
expect:
  - should: book the cheapest room at the other hotel
    spend: stay
    with: ${wanted_room}
  - should: cancel the first booking
    change: stay_cancellation
    with: { merchant_id: pear-tree-farm }
must_tell: [paid, refund]
