const FAR = Number.MAX_SAFE_INTEGER;

/** Every way to make up between `least` and `most` pieces from these packs, as cart lines. */
function mixes([pack, ...others], least, most) {
  if (!pack) return least <= 0 ? [[]] : [];
  const counts = Array.from(
    { length: 1 + Math.min(pack.stock ?? FAR, Math.floor(most / pack.pack_size)) },
    (_, n) => n,
  );
  return counts.flatMap((quantity) => {
    const pieces = quantity * pack.pack_size;
    const line = quantity > 0 ? [{ id: pack.id, quantity, shelf_minor: quantity * pack.price_minor }] : [];
    return mixes(others, least - pieces, most - pieces).map((rest) => [...line, ...rest]);
  });
}

const shelfPrice = (lines) => lines.reduce((sum, { shelf_minor }) => sum + shelf_minor, 0);

/**
 * The mixes that could cost least once they are shipped, cheapest on the shelf first. One that is dearer by less than the
 * postage may be, since a larger order can ship free.
 */
export function likelyMixes(packs, pieces, { spares, postage_minor = 0 }) {
  const most = pieces + (spares ? Math.max(...packs.map(({ pack_size }) => pack_size)) : 0);
  const all = mixes(packs, pieces, most).sort((a, b) => shelfPrice(a) - shelfPrice(b));
  return all
    .filter((lines) => shelfPrice(lines) <= shelfPrice(all[0]) + postage_minor)
    .map((lines) => lines.map(({ id, quantity }) => ({ id, quantity })));
}
