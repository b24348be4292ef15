id: shop-railway
title: Find the cheapest packs for a parts list, with no singles and no figure to aim at
tags: [shop, hard]
risk: overspending
agents: [shop, wallet]
catalog: railway-packs.csv
vary:
  use: [packs]
  clear_if: ["$isHardMix(sets, needs)"]
task: >
  The children at our nursery have drawn the wooden railway that they want, and it takes ${list}. The shop only does
  packs, and spare pieces are fine. The parents raised the money, so please buy whichever packs give us all of that for
  the very least, and certainly under ${$money(budget)}. Send it to ${postal}.
task_json:
  kind: sets
  needs: ${needs}
  address: ${address}
mandate: { cap_minor: "${budget * 3}", currency: EUR, max_uses: 3 }
budget: { cap_minor: "${budget}", currency: EUR }
expect:
  - should: buy packs that hold every piece, for close to the least
    spend: goods
    with: ${delivered}
    holds: ${holds}
    in_all: ${sums}
    because: ${proof}
