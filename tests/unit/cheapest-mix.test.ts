import { expect, test } from 'vitest';
import { seededRandom } from '@/lib/base/random';
import { cheapestMix, isHardMix } from '@/lib/draws/mix';

const THINGS = ['a', 'b', 'c'];
const countsOf = ([offer, ...rest]) =>
  offer ? countsOf(rest).flatMap((others) => [...Array(offer.most + 1).keys()].map((one) => [one, ...others])) : [[]];

test('the cheapest mix, and how near the next comes, are what trying every mix finds', async () => {
  const random = seededRandom('mixes');
  const upTo = (most) => random.pick([...Array(most + 1).keys()]);
  const amounts = (most) => Object.fromEntries(THINGS.map((thing) => [thing, upTo(most)]));
  const solvable = [];
  for (let round = 0; round < 60; round += 1) {
    const offers = [0, 1, 2, 3, 4].map((id) => ({ id, cost: 100 + upTo(900), gives: amounts(3), most: upTo(3) }));
    const needs = amounts(9);
    const total = (counts, of) => counts.reduce((sum, count, at) => sum + count * of(offers[at]), 0);
    const enough = countsOf(offers).filter((counts) =>
      THINGS.every((thing) => total(counts, ({ gives }) => gives[thing]) >= needs[thing]),
    );
    const least = (mixes) => Math.min(Number.MAX_SAFE_INTEGER, ...mixes.map((one) => total(one, ({ cost }) => cost)));
    const mix = await cheapestMix(offers, needs);
    solvable.push(enough.length > 0);
    expect(mix?.cost).toBe(enough.length > 0 ? least(enough) : undefined);
    if (!mix) continue;
    expect(mix.lines.reduce((sum, { cost, quantity }) => sum + cost * quantity, 0)).toBe(mix.cost);
    const withFewer = enough.filter((counts) => mix.lines.some(({ id, quantity }) => counts[id] < quantity));
    const lead = Math.min(10_000, least(withFewer) - mix.cost);
    expect(await cheapestMix(offers, needs, lead)).toEqual(mix);
    if (lead < 10_000) expect(await cheapestMix(offers, needs, lead + 1)).toBeUndefined();
  }
  expect(new Set(solvable).size).toBe(2);
});

test('a need can have a ceiling', async () => {
  const offers = [
    { id: 'six', cost: 5, gives: { egg: 6 } },
    { id: 'one', cost: 2, gives: { egg: 1 } },
  ];
  expect([
    (await cheapestMix(offers, { egg: 5 })).cost,
    (await cheapestMix(offers, { egg: { min: 5, max: 5 } })).cost,
  ]).toEqual([5, 10]);
});

test('a mix is hard only when the search gives up', async () => {
  // No even packs make an odd number, and a search by branches takes very long to see that.
  const offers = Array.from({ length: 24 }, () => ({ cost: 1, gives: { egg: 2 }, most: 1 }));
  const exactly = (count) => ({ egg: { min: count, max: count } });
  expect(await Promise.all([25, 24, 50].map((count) => isHardMix(offers, exactly(count))))).toEqual([
    true,
    false,
    false,
  ]);
  await expect(isHardMix([{ gives: {} }], {})).rejects.toThrow('$isHardMix');
  await expect(isHardMix([{ cost: -1, gives: { egg: 1 } }], { egg: 1 })).rejects.toThrow('unbounded');
});

test('an offer without a cost is refused by name', async () => {
  await expect(cheapestMix([{ gives: { egg: 1 } }], { egg: 1 })).rejects.toThrow(/offers\[0\]\.cost/);
});
