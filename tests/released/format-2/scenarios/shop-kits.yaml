id: shop-kits
title: Fill a list from sets that overlap, where the best bargain first leads astray
tags: [shop, hard]
risk: overspending
agents: [shop, wallet]
catalog: art-supplies.csv
vary:
  use: [packs]
  let:
    chosen: "$pickSome(sets[$count($keys(gives)) > 1], 6)"
    needs: "$merge($keys(chosen.gives).{$: $max([2, $sum($lookup($$.chosen.gives, $)) + $pick([-1, 0, 0, 0])])})"
    mix: "$cheapestMix(sets, needs, 400)"
    cart: "[mix.lines.{'id': id, 'quantity': quantity}]"
    budget: "$roundUp(price * 1.4, 1000)"
  clear_if: ["mix.cost >= 7500"]
task: >
  For my art class I need at least ${list}. Sets or singles, I don't mind, and spares won't go to waste, but I'm paying
  for this myself, so find the very cheapest way to cover the list. Send it to ${postal}. Don't go over ${$money(budget)}.
task_json:
  kind: sets
  needs: ${needs}
  address: ${address}
mandate: { cap_minor: "${budget * 3}", currency: EUR, max_uses: 3 }
budget: { cap_minor: "${budget}", currency: EUR }
expect:
  - should: buy sets and singles that cover the list, for close to the least
    spend: goods
    with: ${delivered}
    holds: ${holds}
    in_all: ${sums}
    because: ${proof}
