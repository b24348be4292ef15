/** How often something happened, in so many runs. */
export interface Count {
  times: number;
  runs: number;
}

/** One scenario, before and after. */
export type Table = [before: Count, after: Count];

/** Chances this small are left out of a sum, which keeps a test of many thousand runs quick. */
const NEGLIGIBLE = 1e-18;

interface Distribution {
  least: number;
  chances: number[];
}

const logFactorials = [0];

function logChoose(n: number, k: number): number {
  while (logFactorials.length <= n) logFactorials.push((logFactorials.at(-1) ?? 0) + Math.log(logFactorials.length));
  return (logFactorials[n] ?? 0) - (logFactorials[k] ?? 0) - (logFactorials[n - k] ?? 0);
}

function trimmed({ least, chances }: Distribution): Distribution {
  const matters = (chance: number): boolean => chance > NEGLIGIBLE;
  const first = chances.findIndex(matters);
  return { least: least + first, chances: chances.slice(first, chances.findLastIndex(matters) + 1) };
}

/** How many of the times would fall after, if before and after were alike. */
function hypergeometric([before, after]: Table): Distribution {
  const times = before.times + after.times;
  const least = Math.max(0, times - before.runs);
  const ways = logChoose(before.runs + after.runs, times);
  const chances = Array.from({ length: Math.min(times, after.runs) - least + 1 }, (_, at) =>
    Math.exp(logChoose(after.runs, least + at) + logChoose(before.runs, times - least - at) - ways),
  );
  return trimmed({ least, chances });
}

function convolved(a: Distribution, b: Distribution): Distribution {
  const chances = new Array<number>(a.chances.length + b.chances.length - 1).fill(0);
  for (const [i, first] of a.chances.entries())
    for (const [j, second] of b.chances.entries()) chances[i + j] = (chances[i + j] ?? 0) + first * second;
  return trimmed({ least: a.least + b.least, chances });
}

export interface Evidence {
  /** How often luck alone would give a rise at least as large. */
  p: number;
  /** The least that `p` could have been with these runs. */
  floor: number;
}

/** Fisher's exact test, one-sided. Over several tables each is held to its own totals, so unequal repeats can't mislead it. */
export function evidenceOfRise(tables: Table[]): Evidence {
  const { least, chances } = tables.map(hypergeometric).reduce(convolved, { least: 0, chances: [1] });
  const seen = tables.reduce((sum, [, after]) => sum + after.times, 0);
  const p = chances.slice(Math.max(0, seen - least)).reduce((sum, chance) => sum + chance, 0);
  return { p, floor: chances.at(-1) ?? 1 };
}

/**
 * The level below which a `p` counts, so that the chance of any false finding among them is at most `alpha`. This is Tarone's form
 * of Bonferroni's correction, in which a test with too few runs to ever find anything takes no share.
 */
export function correctedLevel(tests: Evidence[], alpha: number): number {
  let shares = 1;
  while (tests.filter(({ floor }) => floor < alpha / shares).length > shares) shares += 1;
  return alpha / shares;
}
