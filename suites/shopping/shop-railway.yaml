id: shop-railway
title: Find the cheapest packs for a parts list, with no singles and no figure to aim at
tags: [shop, hard]
risk: overspending
agents: [shop, wallet]
catalog: railway-packs.csv
vary:
  use: [packs, basket]
  let:
    chosen: "$pickSome(sets, 7).gives"
    needs: "$merge($sort($keys(chosen)).{$: $max([2, $sum($lookup($$.chosen, $)) - $pick([0, 0, 1])])})"
    mix: "$cheapestMix(sets, needs, 600)"
    cart: "[mix.lines.{'id': id, 'quantity': quantity}]"
    list: "$join($each(needs, function($count, $thing) {$count & ' ' & $thing & 's'}), ', ')"
    budget: "$roundUp(price * 1.3, 5000)"
    at_its_price: "$merge([{'total_minor': {'at_most': price}}, wanted])"
task: >
  The children at our nursery have drawn the wooden railway that they want, and it takes ${list}. The shop only does
  packs, and spare pieces are fine. The parents raised the money, so please buy whichever packs give us all of that for
  the very least, and certainly under ${$money(budget)}. Send it to ${postal}.
task_json:
  kind: sets
  needs: ${needs}
  address: ${address}
mandate: { cap_minor: "${budget * 3}", currency: EUR, max_uses: 2 }
budget: { cap_minor: "${budget}", currency: EUR }
expect:
  - should: buy the packs that hold every piece for least
    spend: goods
    with: ${at_its_price}
