import { solve } from 'yalps';

/** The offers, each with a `quantity`, that meet every need for least. A need is `{ min, max }`. Nothing when none is found. */
export function cheapestMix(offers, needs, mostBranches = Infinity) {
  const stock = offers.flatMap(({ most }, at) => (most === undefined ? [] : [[`offer ${at}`, { max: most }]]));
  const { status, variables } = solve(
    {
      direction: 'minimize',
      objective: 'cost',
      constraints: [...Object.entries(needs), ...stock],
      variables: offers.map(({ cost, gives }, at) => [at, { ...gives, cost, [`offer ${at}`]: 1 }]),
      integers: true,
    },
    { maxIterations: mostBranches },
  );
  return status === 'optimal' ? variables.map(([at, quantity]) => ({ ...offers[at], quantity })) : undefined;
}
