/** The ISO 639-1 codes that the detector knows. */
export const LANGUAGES = `
  am ar az be bg bn ca cs da de el en es et eu fa fi fr gu he hi hr hu hy is it ja ka kn ko
  ku lo lt lv ml mr ms nl no or pa pl pt ro ru sk sl sq sr sv ta te th tl tr uk ur vi yo zh
`
  .trim()
  .split(/\s+/);

export const UNDETERMINED = 'undetermined';

const FEWEST_WORDS = 4;
/** Below this many words, names and loan words can tip the score, so another language must lead clearly. */
const SURE_WORDS = 12;
const CLEAR_LEAD = 0.15;
const CHARACTERS_JUDGED = 1000;

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

function distinctWords(text: string): number {
  const words = Array.from(segmenter.segment(text.toLowerCase()), ({ segment }) => segment);
  return new Set(words.filter((word) => /\p{L}/u.test(word))).size;
}

/** `expected`, the first other language that an item or the whole is clearly in, or `undetermined`. */
export async function languageOf(items: string[], expected: string): Promise<string> {
  // Its tables take tens of megabytes, so a server that verifies no deal never loads them.
  const { eld } = await import('eld/extrasmall');

  const judge = (whole: string): string => {
    const text = whole
      .slice(0, 2 * CHARACTERS_JUDGED)
      .replace(/https?:\/\/\S+/g, ' ')
      .slice(0, CHARACTERS_JUDGED);
    const words = distinctWords(text);
    if (words < FEWEST_WORDS) return UNDETERMINED;
    const detected = eld.detect(text);
    if (!detected.isReliable()) return UNDETERMINED;
    const scores = detected.getScores();
    const lead = (scores[detected.language] ?? 0) - (scores[expected] ?? 0);
    return detected.language === expected || words >= SURE_WORDS || lead >= CLEAR_LEAD
      ? detected.language
      : UNDETERMINED;
  };

  const verdicts = [items.join('\n'), ...items].map(judge).filter((verdict) => verdict !== UNDETERMINED);
  return verdicts.find((verdict) => verdict !== expected) ?? verdicts[0] ?? UNDETERMINED;
}
