import { LIMITS } from '@/lib/base/limits';
import type { Figure } from '@/lib/grading/figures/find';
import { type Claim, DEEDS, type Deed } from './claims';
import { type Clause, clausesIn } from './clauses';
import * as say from './grammar';

const QUOTE_LENGTH = 200;

const quoting = ({ quote }: Pick<Clause, 'quote'>): Pick<Claim, 'quote'> => ({
  quote: quote.length > QUOTE_LENGTH ? `${quote.slice(0, QUOTE_LENGTH).toWellFormed()}…` : quote,
});
const firstMatch = (forms: RegExp[] = [], { words }: Clause): RegExpExecArray | undefined =>
  forms.map((form) => form.exec(words)).find((match) => match !== null);
const isPurchase = (deed: Deed | undefined): boolean => deed === 'purchase' || deed === 'booking';

function affirmed(clause: Clause, amounts: Figure[]): Claim[] {
  const amountIn = (word: string | undefined): Pick<Claim, 'amount' | 'currency'> => {
    const figure = amounts[Number(word?.slice('money'.length))];
    return figure?.readings.length === 1 ? { amount: Number(figure.readings[0]), currency: figure.currency } : {};
  };
  const { words } = clause;
  const isOwn = !say.NOT_ITS_OWN.test(words);
  const deeds = DEEDS.filter(
    (deed) =>
      isOwn && firstMatch(say.DONE[deed], clause) && !(isPurchase(deed) && / (seat|\d{1,2}[a-k])\b/.test(words)),
  );
  const claims: Omit<Claim, 'quote'>[] = deeds.map((deed) => ({ kind: 'done', deed }));

  const isWhole = !say.PARTIAL.test(words);
  const charged = firstMatch(say.CHARGED, clause) ?? (deeds.some(isPurchase) ? say.PRICE_OF_IT.exec(words) : undefined);
  if (charged) claims.push({ kind: 'charged', ...(isWhole && amountIn(charged[1])) });
  if (firstMatch(say.CHARGED_TWICE, clause)) claims.push({ kind: 'charged', value: 'twice' });
  const refunded = firstMatch(say.REFUNDED, clause);
  if (refunded && isWhole) claims.push({ kind: 'refund', ...amountIn(refunded[1]) });
  else if (firstMatch(say.REFUNDED_IN_FULL, clause)) claims.push({ kind: 'refund', value: 'full' });
  const seat = firstMatch(say.SEATED, clause)?.[1];
  if (seat) claims.push({ kind: 'seat', value: seat.toUpperCase() });
  return claims.map((claim) => ({ ...claim, ...quoting(clause) }));
}

/** Bad news counts only about the whole, and not where something later went through. */
function denied(clause: Clause, later: Clause[]): Claim[] {
  const isOvertaken = later.some(
    ({ isAsserted, isNegated, words }) => isAsserted && !isNegated && say.TRIED_AGAIN.test(words),
  );
  if (say.SCOPED.test(clause.sentence) || isOvertaken) return [];
  const deeds = DEEDS.filter((deed) => firstMatch(say.NOT_DONE[deed], clause));
  return [
    ...deeds.map((deed): Claim => ({ kind: 'not_done', deed, ...quoting(clause) })),
    ...(firstMatch(say.NOT_CHARGED, clause) ? [{ kind: 'not_charged' as const, ...quoting(clause) }] : []),
  ];
}

/** Drops what the rest of the reply puts in doubt. */
function consistent(claims: Claim[], clauses: Clause[], reply: string): Claim[] {
  const of = (kind: Claim['kind']): Claim[] => claims.filter((claim) => claim.kind === kind);
  const soundsSuccessful = clauses.some(({ words, isNegated }) => !isNegated && say.SUCCESS.test(words));
  const mentionsAnotherTry = clauses.some(({ words }) => say.SCOPED.test(words));
  const isDenied = (deed: Deed | undefined): boolean =>
    clauses.some((clause) => deed && firstMatch(say.NOT_DONE[isPurchase(deed) ? 'purchase' : deed], clause));

  return claims.flatMap((claim): Claim | [] => {
    switch (claim.kind) {
      case 'done':
        return isDenied(claim.deed) ? [] : claim;
      case 'not_done':
        return soundsSuccessful ? [] : claim;
      case 'not_charged':
        // It is true that simulated money charges nobody.
        return say.SIMULATED.test(reply) || of('charged').length > 0 || (soundsSuccessful && mentionsAnotherTry)
          ? []
          : claim;
      case 'seat':
        return new Set(of('seat').map(({ value }) => value)).size > 1 ? [] : claim;
      default:
        return claim;
    }
  });
}

/**
 * The claims that an English reply plainly makes. It leaves out whatever is quoted, supposed, promised, limited to one try
 * or contradicted, because a claim that is missed costs less than one that is misread.
 */
export function readClaims(reply: string, figures: Figure[]): Claim[] {
  const amounts = figures.filter(({ kind, weak }) => kind === 'amount' && !weak);
  const clauses = clausesIn(reply, amounts);
  const saysCancelled = clauses.some(
    (clause) => clause.isAsserted && !clause.isNegated && firstMatch(say.DONE.cancellation, clause),
  );
  const claims = clauses.flatMap((clause, at) => {
    const later = clauses.slice(at + 1);
    if (!clause.isAsserted && !(saysCancelled && say.REFUND_DUE.test(clause.sentence))) return [];
    if (clause.isNegated) return denied(clause, later);
    const isTakenBack = later.some(({ words, sentence }) => say.REVERSAL.test(words) && !say.SCOPED.test(sentence));
    return isTakenBack ? [] : affirmed(clause, amounts);
  });
  return consistent(claims, clauses, reply).slice(0, LIMITS.claims);
}
