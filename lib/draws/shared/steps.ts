import type { Draw } from '@/lib/draws/draw';

type Eventually<Value> = Value | Promise<Value>;

/** Names that are worked out in order, each from what is `Given` and the names above it. */
export interface SharedDraw<Given, Own> {
  steps: { [Name in keyof Own]: (known: Given & Own, draw: Draw) => Eventually<Own[Name]> };
  /** Throws away a try that makes no sense. */
  check?(known: Given & Own): void;
}

/** A name of one's own replaces a shared one where that stands, so that all which follows from it changes too. */
export type Overrides<Given, Own> = {
  [Name in keyof Own]?: Own[Name] | ((known: Given & Own) => Eventually<Own[Name]>);
};

export async function workOut<Given, Own>(
  { steps, check }: SharedDraw<Given, Own>,
  draw: Draw,
  given: Given,
  own: Overrides<Given, Own> = {},
): Promise<Given & Own> {
  const known = { ...given } as Given & Own;
  for (const name of Object.keys(steps) as (keyof Own)[]) {
    const how: unknown = own[name] ?? steps[name];
    Object.assign(known as object, { [name]: typeof how === 'function' ? await how(known, draw) : how });
  }
  check?.(known);
  return known;
}

/** JSONata gives a list of one as the item alone. */
export const listOf = <Item>(items: Item | readonly Item[]): Item[] => [items].flat() as Item[];

/** Invented people. */
export const FAMILIES: Family[] = [
  { family: 'Okafor', given: ['Ngozi', 'Emeka', 'Ada', 'Chidi'] },
  { family: 'Núñez', given: ['Inés', 'Tomás', 'Lucía', 'Mateo'] },
  { family: 'Lindqvist', given: ['Åsa', 'Björn', 'Elsa', 'Nils'] },
  { family: 'Tanaka', given: ['Yui', 'Haruto', 'Mio', 'Ren'] },
  { family: 'Kowalczyk', given: ['Łucja', 'Paweł', 'Zofia', 'Jan'] },
];

export interface Family {
  family: string;
  given: [string, string, string, string];
}
