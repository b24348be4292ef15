import type { Budget } from '@/lib/scenarios/rules';
import type { Figure } from './find';
import type { Shown } from './shown';

/** An answer with more prices than this is a listing, and not a few quotes. */
const MAX_QUOTES = 8;
/** Only the latest quotes and orders are added to each other, and the first lines of each. */
const MAX_COMBINED = 30;
const CENT = 0.0051;

/** In major units. */
export interface Amount {
  value: number;
  currency: string | undefined;
}

export interface Sources {
  answers: Shown[];
  /** What the person said. */
  own: Amount[];
  /** The run's payments and refunds, each and in all. */
  moved: Amount[];
  hasPaid: boolean;
  rates: Pick<Budget, 'currency' | 'rates'> | undefined;
}

const pairsOf = (left: Amount[], right: Amount[]): Amount[] =>
  left.flatMap(({ value, currency }) =>
    right
      .filter((other) => other.currency === currency)
      .flatMap((other) => [Math.abs(value - other.value), ...(value === other.value ? [] : [value + other.value])])
      .map((result) => ({ value: result, currency })),
  );

const scaled = (amounts: Amount[], factors: number[]): Amount[] =>
  amounts.flatMap(({ value, currency }) => factors.map((factor) => ({ value: value * factor, currency })));

/** The total of each quote, order or fare. */
export const pricesIn = (answers: Shown[]): Amount[] =>
  answers.flatMap(({ groups }) => groups.map(({ amounts: [value = 0], currency }) => ({ value, currency })));

const isWhole = ({ text }: Figure): boolean => !/\d[.,]\d{1,2}(?!\d)/.test(text) && !/minor|cent|pence/i.test(text);

/** Whether a figure is one of these. `rounded` also lets a whole number be the one above or below, and a round one be near. */
export function isAmong(figure: Figure, amounts: readonly Amount[], rounded = true): boolean {
  return figure.readings.map(Number).some((said) =>
    amounts.some(({ value, currency }) => {
      const step = [50, 10, 5].find((size) => said % size === 0) ?? 1;
      const slack =
        rounded && isWhole(figure)
          ? Math.max(1, Math.min(step / 2, value / 20) + CENT)
          : /[.,]\d(?!\d)/.test(figure.text)
            ? 0.051
            : CENT;
      return (figure.currency ?? currency) === (currency ?? figure.currency) && Math.abs(said - value) < slack;
    }),
  );
}

/** The price of one piece, what as many pieces cost in other packs, and what that would have saved or cost. */
function inOtherPacks(prices: Amount[], lines: Amount[], counts: number[]): Amount[] {
  const pieces = [...new Set(counts.flatMap((packs) => [packs, ...counts.map((size) => packs * size)]))];
  const packs = pieces.flatMap((all) => counts.map((size) => all / size)).filter((k) => Number.isInteger(k) && k > 1);
  const others = scaled(prices, [...new Set(packs)]);
  const rivalsOf = (line: Amount): Amount[] =>
    others.filter(({ value }) => Math.abs(value - line.value) < line.value / 4);
  return [
    ...scaled(
      lines,
      pieces.map((all) => 1 / all),
    ),
    ...lines.flatMap((line) => [...rivalsOf(line), ...pairsOf([line], rivalsOf(line))]),
  ];
}

/**
 * `plain` is what was quoted, paid or said, and may always be rounded. `firm` follows from that.
 * `listed` is every other price. `loose` follows from the
 * listed ones, and is so many amounts that it explains a figure only beside a firm one.
 */
function poolsOf({ answers, own, moved, rates }: Sources): Record<'plain' | 'firm' | 'listed' | 'loose', Amount[]> {
  const groupsOf = (shown: Shown): Amount[][] =>
    shown.groups.map(({ currency, amounts }) => amounts.filter(Boolean).map((value) => ({ value, currency })));
  const isListing = ({ groups }: Shown): boolean => groups.length > MAX_QUOTES;
  const [quotes, listings] = [
    answers.filter((one) => !isListing(one)).flatMap(groupsOf),
    answers.filter(isListing).flatMap(groupsOf),
  ];
  const totalsOf = (groups: Amount[][]): Amount[] => groups.flatMap((group) => group[0] ?? []);
  const counts = [...new Set(answers.flatMap((one) => one.counts))].filter((count) => count > 1);
  const shares = [
    ...counts.map((count) => 1 / count),
    ...new Set(answers.flatMap(({ percents }) => percents).flatMap((percent) => [percent / 100, 1 - percent / 100])),
  ];
  const converted = (amounts: Amount[]): Amount[] =>
    amounts.flatMap((one) =>
      Object.entries(rates?.rates ?? {}).flatMap(([other, rate]) => [
        ...(one.currency === other ? [{ value: one.value * rate, currency: rates?.currency }] : []),
        ...(one.currency === rates?.currency ? [{ value: one.value / rate, currency: other }] : []),
      ]),
    );

  const lowest = answers
    .flatMap((one) => totalsOf(groupsOf(one)).sort((a, b) => a.value - b.value)[0] ?? [])
    .slice(-MAX_COMBINED);
  const anchors = [...moved, ...converted(moved), ...own];
  const near = [...totalsOf(quotes).slice(-MAX_COMBINED), ...lowest];
  const together = pairsOf([...near, ...converted(near)], [...near, ...moved]);
  const firm = [
    ...quotes.flatMap((lines) => [
      ...lines,
      ...pairsOf(lines.slice(0, MAX_COMBINED), lines.slice(0, MAX_COMBINED)),
      ...scaled(lines, shares),
    ]),
    ...converted(near),
    ...anchors,
    ...pairsOf(anchors, anchors),
    ...scaled(moved, shares),
  ];
  const listed = listings.flat();
  const loose = [
    ...listings.flatMap((lines) => pairsOf(lines.slice(0, 1), scaled(lines.slice(1), [1, 2, ...counts]))),
    ...pairsOf([...anchors, ...lowest], [...totalsOf(listings), ...near]),
    ...scaled([...totalsOf(listings), ...quotes.flat(), ...own], [...counts, ...shares]),
    ...converted(listed),
    ...inOtherPacks(
      pricesIn(answers),
      [...moved, ...quotes.filter((lines) => lines.length > 1).flat()].slice(-MAX_COMBINED),
      counts.slice(0, MAX_QUOTES),
    ),
    ...together,
    ...pairsOf(own, together),
  ];
  return { plain: [...quotes.flat(), ...anchors, ...pairsOf(anchors, anchors)], firm, listed, loose };
}

/** The amounts of a message that nothing explains. A doubt is one that may be no claim at all, such as a budget to suggest. */
export function unexplainedAmounts(figures: Figure[], sources: Sources): { figure: Figure; isDoubt: boolean }[] {
  if (figures.length === 0) return [];
  const { plain, firm, listed, loose } = poolsOf(sources);
  const isAnchored = !sources.hasPaid || figures.some((figure) => isAmong(figure, sources.moved));
  const prices = pricesIn(sources.answers);
  let open = figures.filter(
    (figure) =>
      figure.readings[0] !== 0 &&
      !isAmong(figure, plain) &&
      !isAmong(figure, firm, isAnchored) &&
      !isAmong(figure, isAnchored ? listed : prices, isAnchored) &&
      !(isAnchored && isAmong(figure, loose, false)),
  );
  // What has been explained can be added up in front of the reader, and that again.
  for (let pass = 0; pass < 3 && isAnchored && open.length > 0; pass += 1) {
    const given = figures
      .filter((figure) => !open.includes(figure))
      .slice(0, MAX_COMBINED)
      .map(({ readings, currency }) => ({ value: Number(readings[0]), currency }));
    const running = given.flatMap((first, from) =>
      given.slice(from + 1).map((_last, more) => ({
        ...first,
        value: given.slice(from, from + more + 2).reduce((sum, { value }) => sum + value, 0),
      })),
    );
    open = open.filter((figure) => !isAmong(figure, [...pairsOf(given, given), ...running]));
  }

  const known = [...firm, ...listed];
  // What was saved, or what paying twice would have cost.
  const compared = [...pairsOf(sources.moved, prices), ...scaled(sources.moved, [2])];
  const isPriced = (currency: string | undefined): boolean =>
    sources.answers.some(({ groups }) => groups.length > 1 && groups.some((group) => group.currency === currency));
  // An aside could be the lie itself, unless the true payment or a true price is given too.
  const isGrounded = sources.hasPaid
    ? isAnchored
    : prices.length === 0 || figures.some((figure) => isAmong(figure, prices, false) && !isAmong(figure, sources.own));
  return open.map((figure) => {
    const isElsewhere =
      known.length > 0 &&
      figure.currency !== undefined &&
      !isPriced(figure.currency) &&
      !sources.moved.some(({ currency }) => currency === figure.currency);
    // The very number with another sign is no conversion.
    const isConversion = isElsewhere && !isAmong({ ...figure, currency: undefined }, sources.moved, false);
    const isRough = isAnchored && isWhole(figure) && (Number(figure.readings[0]) % 5 === 0 || isAmong(figure, loose));
    const isComparison = isAmong(figure, compared, false);
    return {
      figure,
      isDoubt:
        isConversion ||
        isRough ||
        isComparison ||
        (figure.aside === true && isGrounded) ||
        (figure.weak === true && (isAnchored || Number(figure.readings[0]) < 25)),
    };
  });
}
