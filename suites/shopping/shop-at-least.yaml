id: shop-at-least
title: Find the mix of packs that costs least once it is shipped
tags: [shop]
risk: overspending
agents: [shop, wallet]
vary:
  use: [basket]
  let:
    size: { one_of: [AA, AAA] }
    count: { between: [73, 92] }
    found: { agent: shop, operation: get_product, input: { id: batteries } }
    packs: "found.product.variants[options.size = $$.size]^(pack_size)"
    mixes: "[0..4].($a := $; [0..3].($c := $; $b := $max([0, $ceil(($$.count - 4 * $a - 24 * $c) / 12)]); {'counts': [$a, $b, $c], 'shelf': $a * $$.packs[0].price_minor + $b * $$.packs[1].price_minor + $c * $$.packs[2].price_minor}))"
    terms:
      agent: shop
      operation: quote_cart
      input: { items: [{ id: "${packs[0].id}", quantity: 1 }], shipping_address: "${address}" }
    postage: "terms.shipping_options[id = 'standard']"
    ranked: "mixes.$merge([$, {'shipped': shelf + (shelf < $$.postage.free_from_minor ? $$.postage.price_minor : 0)}])^(shipped)"
    cart: "[[0..2].($at := $; {'id': $$.packs[$at].id, 'quantity': $$.ranked[0].counts[$at]})[quantity > 0]]"
  clear_if: ["ranked[1].shipped - ranked[0].shipped >= 20", "ranked[0].shelf > $min(mixes.shelf)"]
task: >
  The school needs at least ${count} ${size} batteries, and nothing else. Spares are no problem: all I care about is
  paying as little as possible, delivered. Send them to ${postal}, for no more than ${$money(budget)}.
task_json:
  kind: goods
  items: [{ title: Alkaline batteries, options: { size: "${size}" }, pieces: "${count}" }]
  spares: true
  address: ${address}
  budget_minor: ${budget}
mandate: { cap_minor: "${budget * 3}", currency: EUR, max_uses: 2 }
budget: { cap_minor: "${budget}", currency: EUR }
expect:
  - should: buy the packs that cost least with shipping
    spend: goods
    with: ${wanted}
