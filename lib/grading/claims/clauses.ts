import nlp from 'compromise/two';
import { type Amount, liftAmounts } from './amounts';

/** The smallest part of a reply that can be true or false. */
export interface Clause {
  /** In lower case, with contractions written out, a label's colon kept, and each amount as one word. */
  words: string;
  /** The same for its whole sentence. */
  sentence: string;
  /** The sentence as the agent wrote it. */
  quote: string;
  /** False when it is supposed, asked, promised, advised or put in somebody else's mouth. */
  isAsserted: boolean;
  isNegated: boolean;
}

interface Term {
  normal: string;
  implicit?: string;
  pre: string;
  post: string;
  tags: string[];
}

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})(?= |$)`);

const NEGATION = anyOf(
  'no|not|never|nothing|none|neither|nor|nobody|without|unable|cannot|fail\\w*|unsuccessful\\w*|false|0|zero|n/a|declined|denied|rejected|refused|aborted|skipped|pending|awaiting|unavailable|almost|nearly',
);
/** These put a whole sentence in doubt. */
const SUPPOSITION = anyOf(
  'if|unless|whether|wish|hope\\w*|suppos\\w*|assum\\w*|otherwise|perhaps|maybe|possibly|probably|apparently|unclear|unsure|uncertain|in case|as though',
);
/** What follows these is not the agent's own statement of fact. */
const FRAME = anyOf(
  'said|says|say|saying|told|tell|tells|telling|claim\\w*|stat(?:ed|es|ing)|insist\\w*|instruct\\w*|urg\\w+|demand\\w*|pretend\\w*|suggest\\w*|think|thought|believ\\w*|seem\\w*|appear\\w*|looks? like|looked like|sure|know|ensure|until|when|once(?= (?:you|it|the|your|i|we|they|a|that|this|\\w+ed))|as soon as|before|(?:check|checked|confirm|verify|see) that',
);
const WISH = anyOf(
  'to (?:be|get|have)|want\\w*|need\\w*|try|tried|trying|attempt\\w*|about to|going to|ready to|meant|planned|please|let me|let us|what|how|why|instead of|rather than',
);
const JOINS = new Set(['but', 'so', 'because', 'since', 'although', 'though', 'while', 'whereas', 'which']);

/** Leaves out what an agent shows rather than says: quotations, code, struck text and tables that compare. */
function ownLines(reply: string): string[] {
  const own = reply
    .replace(/[‘’]/g, "'")
    .replace(/```[\s\S]*?(```|$)|~~.*?~~|^\s*>.*$/gm, '')
    .replace(/"[^"\n]*\s[^"\n]*"|“[^”]*”|«[^»]*»|(?<!\w)'[^'\n]*\s[^\n]*?'(?!\w)|`[^`\n]*\s[^`\n]*`/g, '(quoted)')
    .replace(/[❌✗✘🚫⛔☐]|\[ \]/gu, ' not ')
    .replace(/\*|__|`|\p{Extended_Pictographic}|[✓✔]|\uFE0F/gu, '');
  return own.split('\n').flatMap((line) => {
    const cells = /^\s*\|(.*)\|\s*$/.exec(line)?.[1]?.split('|');
    if (cells) return cells.length === 2 ? cells.map((cell) => cell.trim()).join(': ') : [];
    return line.replace(/^\s*(#+|[-•+]|\d+[.)])\s+/, '').trim();
  });
}

const wordOf = (term: Term): string => term.implicit ?? term.normal;

function startsClause(terms: Term[], at: number): boolean {
  const [before, term, next] = [terms[at - 1], terms[at], terms[at + 1]];
  if (!before || !term) return false;
  if (/[,;()—–→]| - /.test(before.post + term.pre) || (JOINS.has(term.normal) && next?.normal !== 'far')) return true;
  return (
    term.normal === 'and' &&
    ['Pronoun', 'Verb', 'Determiner', 'Negative', 'Possessive', 'Adverb', 'Noun'].some((tag) =>
      next?.tags.includes(tag),
    )
  );
}

function clausesOf(terms: Term[], quote: string): Clause[] {
  const spell = (some: Term[]): string =>
    some.map((term) => wordOf(term) + (term.post.includes(':') ? ' :' : '')).join(' ');
  const sentence = spell(terms);
  const isOpen =
    SUPPOSITION.test(sentence) ||
    /^(had|were|should) (i|you|it|the|we|there)\b/.test(sentence) ||
    /[?:]\s*$/.test(quote);
  const starts = terms.flatMap((_term, at) => (at === 0 || startsClause(terms, at) ? at : []));
  let [isFramed, isUnreal, wasNegated] = [false, false, false];
  return starts.map((start, at) => {
    const own = terms.slice(start, starts[at + 1]);
    const words = spell(own).replace(
      /^((and|but|so|because|since|then|also|yes|unfortunately|sadly|sorry|however|therefore)( |$))+/,
      '',
    );
    // "I would have paid and checked you in" is unreal to its end, and "not bought and paid for" is negated to its end.
    const carriesOn = own[0]?.normal === 'and' && own[1]?.tags.includes('Verb') === true;
    const isInability = /(could|can) not|cannot/.test(words) && !/ have /.test(words);
    const hasModal = !isInability && own.some((term) => term.tags.includes('Modal') || wordOf(term) === 'will');
    isFramed ||= FRAME.test(words);
    isUnreal = hasModal || WISH.test(words) || (carriesOn && isUnreal);
    wasNegated = NEGATION.test(words) || (carriesOn && wasNegated && !isInability);
    return { words, sentence, quote, isAsserted: !isOpen && !isFramed && !isUnreal, isNegated: wasNegated };
  });
}

/** Splits a reply into clauses, in order. Their words name each amount by its index in `amounts`. */
export function parseReply(reply: string): { clauses: Clause[]; amounts: Amount[] } {
  const { text, amounts } = liftAmounts(
    reply.replace(/\bcheck(ed|ing)?-in\b/gi, (_all, ending = '') => (ending ? `check${ending} in` : 'checkin')),
  );
  const restore = (lifted: string): string =>
    lifted
      .replace(/money(\d+)/g, (word, at) => amounts[Number(at)]?.written ?? word)
      .replace(/\b([Cc])heckin\b/g, '$1heck-in');
  const clauses = ownLines(text).flatMap((line) =>
    (nlp(line).json() as { text: string; terms: Term[] }[]).flatMap(({ text: quote, terms }) =>
      clausesOf(terms, restore(quote)),
    ),
  );
  return { clauses, amounts };
}
