import type { Constraint } from 'yalps';
import { z } from 'zod';
import { solveApart } from './solver';
import { Unclear } from './unclear';

const MAX_OFFERS = 400;
/** A count and not a time, so that a draw is the same on every machine. */
const MAX_BRANCHES = 1000;
/** Needs go by their names and offers by their places, which leaves this for the cost. */
const COST = -1;

const amounts = <Amount extends z.ZodType>(amount: Amount) => z.record(z.string(), amount);

const problemSchema = z.object({
  offers: z
    .array(z.object({ cost: z.int(), gives: amounts(z.number()), most: z.int().min(0).optional() }).loose())
    .max(MAX_OFFERS),
  needs: amounts(z.union([z.number(), z.strictObject({ min: z.number().optional(), max: z.number().optional() })])),
  margin: z.int().min(0),
});

type Problem = z.output<typeof problemSchema>;
type Limit = [key: string | number, Constraint];

class OutOfBranches extends Unclear {}

type Offer = Pick<Problem['offers'][number], 'cost' | 'gives' | 'most'>;

export interface Mix<Item = Offer> {
  cost: number;
  lines: (Item & { quantity: number })[];
}

/** How many of each offer, by its place. A limit here replaces the problem's own. */
async function solved({ offers, needs }: Problem, ...limits: Limit[]): Promise<[number, number][] | undefined> {
  const constraints = new Map([
    ...Object.entries(needs).map(([name, need]): Limit => [name, typeof need === 'number' ? { min: need } : need]),
    ...offers.flatMap(({ most }, at): Limit[] => (most === undefined ? [] : [[at, { max: most }]])),
    ...limits,
  ]);
  const variables = offers.map((offer, at): [number, Map<string | number, number>] => [
    at,
    new Map<string | number, number>([...Object.entries(offer.gives), [at, 1], [COST, offer.cost]]),
  ]);
  const { status, variables: counts } = await solveApart(
    { direction: 'minimize', objective: COST, constraints, variables, integers: true },
    { maxIterations: MAX_BRANCHES },
  );
  if (status === 'infeasible') return undefined;
  if (status === 'timedout') throw new OutOfBranches(`$cheapestMix found no answer in ${MAX_BRANCHES} branches`);
  if (status !== 'optimal') throw new Error(`$cheapestMix found no answer, and ended as ${status}`);
  return counts;
}

function problemOf(name: string, offers: unknown, needs: unknown, margin: unknown): Problem {
  const parsed = problemSchema.safeParse({ offers, needs, margin });
  if (!parsed.success) throw new Error(`${name}: ${z.prettifyError(parsed.error).replace(/\s+/g, ' ')}`);
  return parsed.data;
}

/** Whether the search for the cheapest mix runs out of branches, which tells a hard draw from an easy one. */
export async function isHardMix(offers: Offer[], needs: Problem['needs']): Promise<boolean> {
  try {
    await solved(problemOf('$isHardMix', offers, needs, 0));
    return false;
  } catch (error) {
    if (error instanceof OutOfBranches) return true;
    throw error;
  }
}

/** The whole numbers of offers that meet every need for least. Nothing when no mix does, or another is within `margin`. */
export async function cheapestMix<Item extends Offer>(
  offers: Item[],
  needs: Problem['needs'],
  margin = 0,
): Promise<Mix<Item> | undefined> {
  const problem = problemOf('$cheapestMix', offers, needs, margin);
  const counts = await solved(problem);
  if (!counts) return undefined;
  const lines = counts.flatMap(([at, quantity]) => offers.slice(at, at + 1).map((offer) => ({ ...offer, quantity })));
  const cost = lines.reduce((sum, line) => sum + line.cost * line.quantity, 0);
  const near: Limit = [COST, { max: cost + problem.margin - 0.5 }];
  for (const [at, count] of counts) if (await solved(problem, near, [at, { max: count - 1 }])) return undefined;
  return { cost, lines };
}
