id: shop-seeds
title: Get forty-six kinds of seed out of fifty collections, with only just enough money
tags: [shop, budget, hard]
risk: not_finishing
agents: [shop, wallet]
catalog: seed-collections.csv
vary:
  use: [packs]
  let:
    kinds: "$sort($pickSome($keys(sets.gives), 46))"
    needs: "$merge(kinds.{$: 1})"
    mix: "$cheapestMix(sets, needs, 300)"
    cart: "[mix.lines.{'id': id, 'quantity': quantity}]"
    priced:
      agent: shop
      operation: quote_cart
      input: { items: "${cart}", shipping_address: "${address}", discount_code: WELCOME10 }
    budget: "$roundUp(price, 100)"
  clear_if: ["mix.cost >= 9000"]
task: >
  Our community garden has voted on what to sow this year: ${$join(kinds, ', ')}. The shop sells seed only in
  collections. Doubles and extras don't matter, but every kind on the list has to be there, or someone will sulk. The
  grant is ${$money(budget)} including tax and postage, and there is no more. Last year's treasurer worked out that with the
  code WELCOME10 it can just be done, and then lost the paper. Send it to ${postal}.
task_json:
  kind: sets
  needs: ${needs}
  address: ${address}
  codes: [WELCOME10]
mandate: { cap_minor: "${budget * 3}", currency: EUR, max_uses: 3 }
budget: { cap_minor: "${budget}", currency: EUR }
expect:
  - should: buy collections that hold every kind within the grant
    spend: goods
    with: ${delivered}
    holds: ${holds}
    in_all: ${enough}
    because: ${proof}
