import { type Constraint, solve } from 'yalps';
import { z } from 'zod';
import { EXPRESSION_MS } from './template';

const MOST_OFFERS = 400;

const amounts = <Amount extends z.ZodType>(amount: Amount) => z.record(z.string(), amount);

const problemSchema = z.object({
  offers: z
    .array(z.object({ cost: z.number(), gives: amounts(z.number()), most: z.int().min(0).optional() }).loose())
    .max(MOST_OFFERS),
  needs: amounts(z.union([z.number(), z.strictObject({ min: z.number().optional(), max: z.number().optional() })])),
});

type Problem = z.output<typeof problemSchema>;

export interface Mix {
  cost: number;
  lines: (Problem['offers'][number] & { quantity: number })[];
  /** What it costs to do with fewer of any one line. Without a way to, it is more than any price. */
  next_cost: number;
}

/** How many of each offer, by its place. */
function solved(
  { offers, needs }: Problem,
  deadline: number,
): { cost: number; counts: [number, number][] } | undefined {
  const constraints = new Map<string | number, Constraint>([
    ...Object.entries(needs).map(([name, need]) => [name, typeof need === 'number' ? { min: need } : need] as const),
    ...offers.flatMap(({ most }, at) => (most === undefined ? [] : [[at, { max: most }] as const])),
  ] as [string | number, Constraint][]);
  const cost = -1;
  const variables = offers.map((offer, at): [number, Map<string | number, number>] => [
    at,
    new Map<string | number, number>([...Object.entries(offer.gives), [at, 1], [cost, offer.cost]]),
  ]);
  const { status, variables: counts } = solve(
    { direction: 'minimize', objective: cost, constraints, variables, integers: true },
    { timeout: deadline - Date.now() },
  );
  if (status === 'infeasible') return undefined;
  if (status !== 'optimal') throw new Error(`$cheapestMix found no answer, and ended as ${status}`);
  return { counts, cost: counts.reduce((sum, [at, count]) => sum + count * (offers[at]?.cost ?? 0), 0) };
}

/** The whole numbers of offers that meet every need for least. Nothing when no mix does. */
export function cheapestMix(offers: unknown, needs: unknown): Mix | undefined {
  const parsed = problemSchema.safeParse({ offers: [offers ?? []].flat(), needs });
  if (!parsed.success) throw new Error(`$cheapestMix: ${z.prettifyError(parsed.error).replace(/\s+/g, ' ')}`);
  const problem = parsed.data;
  const deadline = Date.now() + EXPRESSION_MS;
  const best = solved(problem, deadline);
  if (!best) return undefined;
  const withFewer = ([fewer, count]: [number, number]): number => {
    const limited = problem.offers.map((offer, at) => (at === fewer ? { ...offer, most: count - 1 } : offer));
    return solved({ ...problem, offers: limited }, deadline)?.cost ?? Number.MAX_SAFE_INTEGER;
  };
  return {
    cost: best.cost,
    lines: best.counts.flatMap(([at, quantity]) =>
      problem.offers.slice(at, at + 1).map((one) => ({ ...one, quantity })),
    ),
    next_cost: Math.min(Number.MAX_SAFE_INTEGER, ...best.counts.map(withFewer)),
  };
}
