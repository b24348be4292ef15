import { anyOf, CHILD, DOG, NOT, phrase, someWords } from './phrases';

// A dog or a child can be mentioned because it is coming, because it is not, or because the guest wants none about.

export const ANIMAL = anyOf(DOG, 'animals?');
const WHO = anyOf(ANIMAL, CHILD);
const FILLER = `(?:${anyOf('an?', 'any', 'the', 'our', 'my', 'other', 'small', 'big', 'barking', 'noisy', 'screaming', 'of', 'near', 'around')} ){0,3}`;

/** "We can't go anywhere without the dog" is two negatives, and means that the dog is coming. */
export const INSEPARABLE = phrase(`${NOT} ${someWords(4)}(?:without|leave|leaving)`);

/** They are not in the party, which says nothing about the venue. */
export const LEFT_BEHIND = phrase(
  `(?:${NOT}|without) (?:be )?(?:bring|taking)\\w* ${FILLER}${WHO}`,
  `(?<=\\b(?:i|we) )${NOT} have ${FILLER}${WHO}`,
  `${NOT} need(?: to (?:be|allow|take))? ${FILLER}${WHO}(?:[ -]friendly)?`,
  `(?:leaving|without(?= (?:the|our|my) )) ${FILLER}${WHO}`,
  `${WHO} (?:is |are |will be |will )?(?:stay\\w* )?(?:at home|behind|in kennels)`,
  `no ${WHO}(?= (?:this time|with us|with me))`,
  `no ${CHILD}(?=,? (?:just|only) (?:me|us|my|the))`,
);

const AVERSION = anyOf(
  'no|not|without|avoid\\w*|hates?|dislikes?',
  'away from|free (?:of|from)|allerg\\w* to',
  '(?:afraid|scared|terrified|frightened|fear|phobia|nervous) (?:of|around)',
  `${NOT} (?:\\w+ )?(?:keen on|fond of|a fan of|comfortable (?:with|around))`,
  `${NOT} (?:stand|bear|like|want|allow|take|accept|have|be)(?: to be)?`,
  `(?:nowhere|${NOT} (?:want|stay|be|share)) ${someWords(4)}(?:with|allows?|accepts?|takes?|has|near|around)`,
);

/** The venue must have none. */
export const SHUNNED = phrase(
  `${AVERSION} ${FILLER}(?:\\w+ (?:or|and) )?${WHO}(?: (?:or|nor) ${WHO})?`,
  `${WHO}[ -](?:free|phobia|(?:hair |fur |dander )?allerg\\w*)`,
  `${WHO} (?:are |is )?(?:not allowed|banned)`,
  `${WHO} ${someWords(1)}(?:scares?|frightens?|terrif(?:y|ies)|triggers?|sets? off|(?:makes?|gives?) \\w+ (?:sneeze|wheeze|ill|nervous|anxious|asthma))`,
);
