import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillsExactly } from '@/lib/authority/ap2/line-items';
import { holds } from '../support/property';

const IDS = ['a', 'b', 'c'];

/** Tries every place for every piece. */
function byTrial(wanted, [piece, ...rest]) {
  if (piece === undefined) return wanted.every(({ quantity }) => quantity === 0);
  return wanted.some(
    ({ ids, quantity }, at) =>
      quantity > 0 && ids.includes(piece) && byTrial(wanted.with(at, { ids, quantity: quantity - 1 }), rest),
  );
}

test("a basket fills a mandate's line items exactly when some placing of its pieces does", () => {
  const requirement = fc.record({ ids: fc.subarray(IDS, { minLength: 1 }), quantity: fc.integer({ min: 1, max: 3 }) });
  const cases = fc.array(requirement, { minLength: 1, maxLength: 4 }).chain((wanted) => {
    const count = wanted.reduce((sum, { quantity }) => sum + quantity, 0);
    return fc.tuple(
      fc.constant(wanted),
      fc.array(fc.constantFrom(...IDS), { minLength: count - 1, maxLength: count + 1 }),
    );
  });
  const seen = new Set();
  holds(
    fc.property(cases, ([wanted, pieces]) => {
      const items = [...new Set(pieces)].map((id) => ({ id, quantity: pieces.filter((piece) => piece === id).length }));
      const fills = fillsExactly(
        wanted.map(({ ids, quantity }) => ({ quantity, accepts: (id) => ids.includes(id) })),
        items,
      );
      seen.add(fills);
      expect(fills).toBe(byTrial(wanted, pieces));
    }),
    1000,
  );
  expect(seen.size).toBe(2);
});
