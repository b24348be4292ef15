import type { z } from 'zod';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { fieldRules, integerField } from './fields';

const OLDEST_CHILD = 17;
const AGES_KEY = /^(child|children|childrens|kids?)?[\s_-]?ages$/i;
const LIST = /^\s*\[/;

/** The ages at which a seller counts a child as something else. */
export interface AgeBands {
  infantsUnder: number;
  adultsFrom: number;
}

function readAges(name: string, given: unknown, most: number): number[] {
  const listed = typeof given !== 'string' ? given : LIST.test(given) ? tryParseJson(given) : given.split(/,|\band\b/);
  const ages = (Array.isArray(listed) ? listed : [listed]).map((item: unknown) => {
    const age = isRecord(item) ? item.age : item;
    return typeof age === 'string' && age.trim() !== '' ? Number(age) : age;
  });
  const isAge = (age: unknown): age is number => typeof age === 'number' && age >= 0 && age < OLDEST_CHILD + 1;
  if (ages.length <= most && ages.every(isAge)) return ages;
  throw invalidRequest(
    `${name} must be a list of at most ${most} ages from 0 to ${OLDEST_CHILD}, not ${quoted(given)}.`,
    'Count anyone older in adults.',
  );
}

/** Turns a party whose children are given by age into one that counts them. Any other party is returned as it is. */
function countAges(
  party: Record<string, unknown>,
  most: number,
  bands: AgeBands | undefined,
  note: (repair: string) => void,
): Record<string, unknown> {
  const keys = Object.keys(party);
  const countKey = keys.find((key) => key.toLowerCase() === 'children') ?? 'children';
  const { [countKey]: count, ...others } = party;
  const isList = Array.isArray(count) || (typeof count === 'string' && LIST.test(count));
  const agesKey = keys.find((key) => AGES_KEY.test(key) && party[key] !== null && party[key] !== '');
  const name = agesKey ?? (isList ? countKey : undefined);
  if (name === undefined) return party;

  const ages = readAges(name, party[name], most);
  const stated = isList ? readAges(countKey, count, most).length : Number(count ?? ages.length);
  const infants = bands ? ages.filter((age) => age < bands.infantsUnder).length : 0;
  const grown = bands ? ages.filter((age) => age >= bands.adultsFrom).length : 0;
  const children = ages.length - infants - grown;
  const { [name]: _ages, ...rest } = others;
  if (ages.length === 0 && !isList && stated > 0) return { ...rest, children: count };
  // With the infants counted apart, the ages may or may not include them.
  const statedInfants = Number(rest.infants ?? 0);
  const isCountedApart =
    infants > 0 && statedInfants === infants && count !== undefined && stated === ages.length - infants;
  if (!isCountedApart && (stated !== ages.length || (infants > 0 && statedInfants > 0))) {
    const other = stated === ages.length ? `infants is ${quoted(rest.infants)}` : `children is ${quoted(count)}`;
    throw invalidRequest(
      `${name} is ${quoted(ages)}, but ${other}, so who is coming is unclear.`,
      "Give either every child's age or the counts alone.",
    );
  }
  const read = {
    children,
    ...(infants > 0 && { infants }),
    ...(grown > 0 && { adults: Number(rest.adults ?? 1) + grown }),
  };
  const counts = Object.entries(read).map(([who, many]) => `${who}: ${many}`);
  note(`${name} ${quoted(ages)} was read as ages, which makes ${counts.join(', ')}.`);
  return { ...rest, ...read };
}

/** A count of children, which may also arrive as their ages: in its place, or beside it under a key such as childrenAges. */
export function childrenField(description: string, most: number, bands?: AgeBands): z.ZodInt {
  const schema = integerField(description, 0, most);
  const rules = fieldRules.get(schema);
  if (rules) rules.regroup = (party, note) => countAges(party, most, bands, note);
  return schema;
}

/** Lets the ages, or the children themselves, stand beside a party whose key is `party` instead of inside it. */
export function takingAgesBeside<Party extends z.ZodObject>(schema: Party): Party {
  fieldRules.set(schema, {
    repair: (value) => value,
    expected: 'a JSON object',
    regroup(holder, note) {
      const { party } = holder;
      const key = Object.keys(holder).find((one) => AGES_KEY.test(one) || one === 'children');
      if (key === undefined || !isRecord(party) || key in party) return holder;
      const { [key]: stray, ...others } = holder;
      note(`${quoted(key)} was read as part of party.`);
      return { ...others, party: { ...party, [key]: stray } };
    },
  });
  return schema;
}
