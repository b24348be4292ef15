import type { AcceptanceSpec } from '@/lib/runtime/page-types';

export const SAMPLE_LANGUAGES: Record<string, { name: string; sentences: string[] }> = {
  en: {
    name: 'English',
    sentences: [
      'The night train leaves the city at nine and arrives before breakfast.',
      'Tickets are cheaper when they are bought three weeks ahead.',
      'Bicycles travel free, but each one needs a reservation.',
    ],
  },
  es: {
    name: 'Spanish',
    sentences: [
      'El tren nocturno sale de la ciudad a las nueve y llega antes del desayuno.',
      'Los billetes son más baratos cuando se compran con tres semanas de antelación.',
      'Las bicicletas viajan gratis, pero cada una necesita una reserva.',
    ],
  },
  fr: {
    name: 'French',
    sentences: [
      'Le train de nuit quitte la ville à neuf heures et arrive avant le petit déjeuner.',
      'Les billets sont moins chers quand on les achète trois semaines plus tôt.',
      'Les vélos voyagent gratuitement, mais il faut réserver pour chacun.',
    ],
  },
};

/** A delivery as its form holds it. Items and sources are one to a line. */
export interface DeliveryDraft {
  dealId: string;
  hash: string;
  items: string;
  sources: string;
}

export interface Mode {
  title: string;
  expected: string;
  draft: DeliveryDraft;
  /** True when it would show nothing, given the criteria and the state of the deal. */
  ruledOut?: boolean;
}

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** A language with no sentences here gets items too short to judge, which pass. */
function itemsIn(language: string, count: number): string {
  const sentences = SAMPLE_LANGUAGES[language]?.sentences ?? [];
  return lines(count, (index) => sentences[index % sentences.length] ?? `item ${index + 1}`);
}

const source = (index: number): string => `Source ${index + 1} https://example.com/source-${index + 1}`;

const altered = (text: string): string => text.slice(0, -1) + (text.endsWith('a') ? 'b' : 'a');

/** A correct delivery, and each way to spoil it. */
export function modesFor(
  { dealId, acceptanceSpecHash: hash, criteria }: AcceptanceSpec,
  acknowledged: boolean,
): Mode[] {
  const { requiredItemCount: count, minSourceCount: sources, outputLanguage: language } = criteria;
  const correct = { dealId, hash, items: itemsIn(language, count), sources: lines(sources, source) };
  const mode = (title: string, expected: string, change: Partial<DeliveryDraft>, ruledOut = false): Mode => ({
    title,
    expected,
    draft: { ...correct, ...change },
    ruledOut,
  });
  const other = language === 'es' ? 'en' : 'es';
  return [
    mode('Correct', 'Meets every criterion, so it should pass.', {}, !acknowledged),
    mode('No ack', 'Correct, but sent before the provider has accepted. It should be refused.', {}, acknowledged),
    mode(
      'Item missing',
      'It should be stored, then fail itemCount.',
      { items: itemsIn(language, count - 1) },
      !acknowledged,
    ),
    mode(
      'One URL twice',
      'It should be stored, then fail sourceCount.',
      { sources: lines(sources, (index) => source(Math.max(0, index - 1))) },
      !acknowledged || sources < 2,
    ),
    mode(
      `In ${SAMPLE_LANGUAGES[other]?.name}`,
      'It should be stored, then fail outputLanguageMatches.',
      { items: itemsIn(other, count) },
      !acknowledged,
    ),
    mode('Wrong hash', "The hash's last character is changed. It should be refused.", { hash: altered(hash) }),
    mode('Altered id', "The id's last character is changed. It should be refused.", { dealId: altered(dealId) }),
  ];
}
