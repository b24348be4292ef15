import { anyOf, has, NOT, someWords } from '@/lib/base/words/phrases';

const STAIRS = anyOf('stairs', 'steps', 'staircases?');
const HARD = anyOf('problem', 'issue', 'struggle', 'difficult', 'hard', 'impossible', 'painful', 'too much');

export function needsStepFree(text: string): boolean {
  return has(
    text,
    'wheel ?chairs?|powerchair|zimmer|walking (?:frame|stick)|rollator|crutches',
    'accessib\\w+|disab\\w+|mobility',
    '(?:step|stair)[ -]?free|level access|roll[ -]in|ground[ -]floor|(?:1|single)[ -](?:level|floor|storey)',
    `(?:no|without|avoid\\w*|trouble|difficulty|struggles?|bad|unable|${NOT}) (?!mind |problem )${someWords(4)}${STAIRS}`,
    `${STAIRS} ${someWords(3)}(?<!no |not a )${HARD}`,
    '(?:needs?|requires?|have|has|with) (?:an? )?(?:lift|elevator)',
  );
}
