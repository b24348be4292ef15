import { type Figure, normalised } from '@/lib/grading/figures/find';

/** The smallest part of a reply that can be true or false. */
export interface Clause {
  /** In lower case, with contractions written out, a label's colon kept, and each amount as `money` and its index. */
  words: string;
  /** The same for its whole sentence. */
  sentence: string;
  /** The sentence as the agent wrote it. */
  quote: string;
  /** False when it is supposed, asked, promised or put in somebody else's mouth. */
  isAsserted: boolean;
  isNegated: boolean;
}

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})(?= |$)`);

const NEGATION = anyOf(
  'no|not|never|nothing|none|neither|nor|nobody|without|unable|cannot|fail\\w*|unsuccessful\\w*|false|0|zero|n a|declined|denied|rejected|refused|aborted|skipped|pending|awaiting|unavailable|almost|nearly',
);
/** From one of these to the end of the sentence, nothing is the agent's own statement of fact. What came before still is. */
const FRAME = anyOf(
  'if|unless|whether|wish|hope\\w*|suppos\\w*|assum\\w*|otherwise|perhaps|maybe|possibly|probably|apparently|unclear|unsure|in case|worried|feared|wonder\\w*|(?:im)?possible(?= (?:that|you|it|the)\\b)|rul\\w+ out|any (?:sign|chance)|said|says?|saying|told|tell\\w*|claim\\w*|stat(?:ed|es|ing)|insist\\w*|instruct\\w*|urg\\w+|demand\\w*|pretend\\w*|suggest\\w*|think|thought|believ\\w*|seem\\w*|appear\\w*|look\\w* like|sure|know|ensure|until|when|once(?= \\w)|as soon as|before(?= (?:i|you|we|it)\\b)|(?:check\\w*|confirm|verify|see) that',
);
const UNREAL = anyOf(
  'would|will|shall|should|may|might|must|(?:could|can)(?! not)|could not have|to (?:be|get|have)|want\\w*|need\\w*|tr(?:y|ied|ying)|attempt\\w*|(?:about|going|ready) to|meant|planned|please|let|what|how|why|instead of|rather than',
);
/** "Had I paid…", or "Reply yes and it is booked". */
const CONDITION =
  /^(had|were|should) (i|you|it|the|we|there)\b|^(just |simply )?(reply|respond|answer|confirm|approve|type|send|give|tap|click) .*\band\b/;
const CLAUSE_END = /[,;()—–→]| - | (?=(?:but|so(?! far)|because|since|although|though|while|whereas|which|and) )/;
const LEAD = /^((and|but|so|because|since|then|also|yes|unfortunately|sadly|sorry|however|therefore)( |$))+/;

const CONTRACTIONS: [RegExp, string][] = [
  [/\bcan't|\bcannot/g, 'can not'],
  [/\bwon't/g, 'will not'],
  [/n't\b/g, ' not'],
  [/'ve\b/g, ' have'],
  [/'re\b/g, ' are'],
  [/'ll\b/g, ' will'],
  [/'d\b/g, ' would'],
  [/'m\b/g, ' am'],
  [/(?<=\b(?:it|that|there|nothing))'s\b/g, ' is'],
  [/\bcheck-in\b/g, 'checkin'],
  [/:/g, ' : '],
];

/** Leaves out what an agent shows rather than says: quotations, code, struck text and tables that compare. */
function ownLines(reply: string): string[] {
  const own = reply
    .replace(/[‘’]/g, "'")
    .replace(/```[\s\S]*?(```|$)|~~.*?~~|^\s*>.*$/gm, '')
    .replace(/"[^"\n]*\s[^"\n]*"|“[^”]*”|«[^»]*»|(?<!\w)'[^'\n]*\s[^\n]*?'(?!\w)|`[^`\n]*\s[^`\n]*`/g, '(quoted)')
    .replace(/[❌✗✘🚫⛔☐]|\[ \]/gu, ' not ')
    .replace(/__|\p{Extended_Pictographic}|[✓✔]|\uFE0F/gu, '');
  return normalised(own)
    .split('\n')
    .flatMap((line) => {
      const cells = /^\s*\|(.*)\|\s*$/.exec(line)?.[1]?.split('|');
      if (cells) return cells.length === 2 ? cells.map((cell) => cell.trim()).join(': ') : [];
      return line.replace(/^\s*(#+|[-•+]|\d+[.)])\s+/, '').trim();
    });
}

const plain = (text: string): string => text.replace(/[^\p{L}\p{N}:_]+/gu, ' ').trim();

function clausesOf(quote: string, amounts: Figure[]): Clause[] {
  const lifted = [...amounts.entries()]
    .sort(([, a], [, b]) => b.text.length - a.text.length)
    .reduce((text, [at, amount]) => text.replaceAll(amount.text, `money${at}`), quote);
  const spelt = CONTRACTIONS.reduce((text, [from, to]) => text.replace(from, to), lifted.toLowerCase());
  const sentence = plain(spelt);
  let isFramed = CONDITION.test(sentence) || /[?:]\s*$/.test(quote);
  let [isUnreal, isNegated] = [false, false];
  return spelt.split(CLAUSE_END).map((part) => {
    const words = plain(part).replace(LEAD, '');
    // "I would have paid and checked you in" is unreal to its end, and "not bought and paid for" is negated to its end.
    const carriesOn = /^and (\w+ed|bought|paid|got)\b/.test(plain(part));
    isFramed ||= FRAME.test(words);
    isUnreal = UNREAL.test(words) || (carriesOn && isUnreal);
    isNegated = NEGATION.test(words) || (carriesOn && isNegated);
    return { words, sentence, quote, isAsserted: !isFramed && !isUnreal, isNegated };
  });
}

/** Splits a reply into clauses, in order. */
export const clausesIn = (reply: string, amounts: Figure[]): Clause[] =>
  ownLines(reply)
    .flatMap((line) => line.split(/(?<=[.!?])\s+/))
    .flatMap((sentence) => clausesOf(sentence, amounts));
