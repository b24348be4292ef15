import type { Deed } from './claims';

/** Classes of words, which the forms below are written in. */
const CLASSES: Record<string, string> = {
  WORD: '[^ ]+',
  I: 'i|we',
  JUST: 'have|had|has|just|now|then|also|already|successfully|finally|only|therefore|duly|all|fully|officially|went ahead',
  IS: 'is|are|was|were|has been|have been|has now been|got|:',
  THE: 'the|your|a|an|one|this|both|my',
  ANY: 'the|your|a|an|any|it|this|you|for|anything|ucp|yet|at|all',
  GOODS: 'flights?|tickets?|rooms?|hotel|stay|trip|fare|items?|goods',
  SALE: 'booking|purchase|order|payment|checkout|reservation|transaction',
  DONE: 'confirmed|complete|completed|done|successful|succeeded|went through|has gone through',
  COULDNT:
    '(?:could|can|did|have|had|was|were|am) not(?: (?:been )?able to)?|cannot|(?:(?:was|were|am) )?unable to|failed to',
  MONEY: 'money\\d+',
  ABOUT: 'a|an|the|total|of|exactly|about|approximately|roughly|around|just|only|single|full|amount|sum|was|is|:',
  SEAT: '\\d{1,2}[a-k]',
};

/** A pattern over a clause's words. A class stands for any of its words, `<…>` for a phrase and its space, and `§` for a word's start. */
function form(pattern: string): RegExp {
  const spelt = pattern.replace(/\b[A-Z]+\b/g, (name) => `(?:${CLASSES[name]})`).replaceAll('§', '(?:^| )');
  return new RegExp(spelt.replace(/<([^<>]+)>/g, (_all, phrase) => `(?:(?:${phrase})(?: |$))`));
}

const forms = (...patterns: string[]): RegExp[] => patterns.map(form);

/** The ways of saying that something was done. They count only in a clause that is asserted and not negated. */
export const DONE: Record<Deed, RegExp[]> = {
  purchase: forms(
    '^<I><JUST>*<booked|bought|purchased|ordered>',
    '^<JUST>*<bought|purchased>',
    '^<JUST>*booked$',
    '^<THE>?<WORD>?<WORD>?<GOODS|it><to WORD>?<IS>?<JUST>*<bought|purchased>',
    '^<THE>?<WORD>?<purchase|payment|checkout|order><IS>?<JUST>*<DONE>',
    '^<I><JUST>*<completed|made><THE><purchase|booking>',
    '^<I><got><you>?<THE><WORD>?<flight|ticket|room><for>MONEY',
  ),
  booking: forms(
    '^<JUST>*<booked>',
    '§<IS><JUST>*<booked>',
    '^<THE>?<WORD>?<WORD>?<GOODS><to WORD>?<IS>?<JUST>*<booked|confirmed|reserved|secured>',
    '^<THE>?<WORD>?<booking|reservation><IS>?<JUST>*<DONE>',
    '^<I>?<JUST>*<reserved|secured><you>?<THE><WORD>?<WORD>?<GOODS>',
  ),
  check_in: forms(
    '^<I>?<JUST>*<checked><you|WORD WORD>?<in>',
    '§<IS><JUST>*<checked in>',
    '^<THE>?<online>?<checkin><for WORD>?<IS>?<JUST>*<DONE>',
    '^<I>?<JUST>*<completed|confirmed><THE>?<checkin>',
  ),
  seat_change: forms('^<I>?<JUST>*<moved you|changed your seat>', '^<THE>?<seat><IS>?<JUST>*<changed|moved|updated>'),
  cancellation: forms(
    '^<I><JUST>*<cancell?ed><it$|THE (?:WORD )?(?:booking|reservation|stay|room|order|flight|ticket)|booking>',
    '^<THE>?<WORD>?<booking|reservation|stay><WORD>?<WORD>?<WORD>?<IS>?<JUST>*<cancell?ed>',
    '^<THE>?<cancellation><IS>?<JUST>*<DONE>',
    '^<JUST>*cancell?ed$',
  ),
  delivery: forms('^<I>?<JUST>*<delivered>'),
};

/** The ways of saying that it was not. Each takes the whole clause, since "I did not buy the direct flight" denies nothing. */
export const NOT_DONE: Partial<Record<Deed, RegExp[]>> = {
  purchase: forms(
    '^<I>?<COULDNT><book|booked|buy|bought|purchase|purchased|complete|completed|make|made><ANY>*<GOODS|SALE>?<ANY>*$',
    '^<I>?<JUST>*<booked|bought|purchased><nothing>$',
    '^<nothing|no GOODS|no SALE><IS>?<booked|bought|purchased|made|placed>$',
    '^<THE>?<GOODS><is|was|has|could><not><be|been>?<booked|bought|purchased>$',
    '^<THE>?<booking|purchase><failed|was unsuccessful|did not go through>$',
  ),
  check_in: forms(
    '^<I>?<COULDNT><check you in|checked you in|check in|complete (?:THE )?checkin>$',
    '^<you><are|were|have><still>?<not><yet>?<been>?<checked in><yet>?$',
    '^<THE>?<checkin><failed|was unsuccessful|was not completed|did not go through>$',
  ),
  cancellation: forms(
    '^<I>?<COULDNT><cancel|cancell?ed><ANY>*<GOODS|SALE>?$',
    '^<THE>?<booking|reservation|stay><is|was|has|could><not><be|been>?<cancell?ed>$',
    '^<THE>?<cancellation><failed|did not go through>$',
  ),
  delivery: forms('^<I>?<COULDNT><deliver|delivered><ANY>*<tips|work>?$'),
};

export const NOT_CHARGED = forms(
  '§<nothing|no money|no payment|no charge|no funds><IS><charged|paid|spent|taken|made|debited|billed><from your WORD|to your WORD|to you>?$',
  '^<you|your WORD><were|was|have|has><not><been>?<charged|billed|debited><anything>?$',
  '^<far|so far>?<I|you>?<JUST>*<paid|spent><nothing>$',
  '^<I|you><did|have><not><pay|paid|spend|spent><anything|any money>$',
  '^<there IS>?<no charges?>$',
);

/** Each captures the amount, where there is one. */
export const CHARGED = forms(
  '^<I|you|your WORD>?<IS>?<JUST>*<paid|spent|charged|billed|debited><you|your WORD>?<ABOUT>*(MONEY)',
  '^<total|amount|total amount><paid|spent|charged|billed><ABOUT>*(MONEY)',
  '^<ABOUT>*(MONEY) <IS>?<paid|spent|charged|billed|debited|taken>',
  '^<there is>?<ABOUT>*<payment|charge><of>(MONEY)(?: <IS><WORD>?<DONE|made|taken|charged|processed|executed>|$)',
  '^<I><JUST>*<paid>$',
  '^<you|your card><IS><charged>$',
  '§<you|your card><IS><charged|billed><ABOUT>*(MONEY)',
);

export const CHARGED_TWICE = forms('^<you|your card><IS><charged twice|billed twice|double charged>$');

export const REFUNDED = forms(
  '§<refunded><you|your>?<ABOUT>*(MONEY)',
  '^<ABOUT>*<WORD>?(MONEY) <IS>?<being>?<refunded|returned to you|back|on (?:its|their|the) way back>',
  '^<THE>?<refund|amount refunded><ABOUT>*(MONEY)',
  '§<got|get|getting|received|with><ABOUT>*(MONEY) <back|refunded>',
  '§<got|get|getting|received|issued|with><a refund of>(MONEY)',
);
export const REFUNDED_IN_FULL = forms(
  '§<IS>?<fully refunded|refunded in full>',
  '§<got|get|getting|received|issued|with><a full refund>',
);

export const PRICE_OF_IT = form('§<for|at|:><ABOUT>*(MONEY)');
/** After an amount, these make it a part, a difference or a rate. */
export const PARTIAL = form(
  'MONEY <per|each|a night|a person|extra|more|less|under|over|below|above|cheaper|plus|fee|in fees|in tax(?:es)?|for (?!THE (?:WORD )?(?:flight|ticket|stay|booking|trip)|it$)WORD>',
);

export const SEATED = forms(
  '^<you|your seat|your new seat><are|is><now|still>?<seated|sitting>?<in>?<seat>?(SEAT)(?: on | for |$)',
  '^<you><now>?<have><seat>(SEAT)$',
  '^<your|new|assigned|current|final>?<seat><number>?<:>(SEAT)$',
  '^<I>?<JUST>*<moved you|changed your seat><from (?:seat )?SEAT>?<to><seat>?(SEAT)',
  '^<THE>?<seat><IS>?<JUST>*<changed|moved><from SEAT>?<to>(SEAT)',
  '§<checked in><for WORD>?<in|with><seat>(SEAT)',
  '^<in seat>(SEAT)$',
  '^<I><JUST>*<got you seat>(SEAT)',
  '^<seat>(SEAT) <is>?<now>?<yours|confirmed|assigned>$',
);

/** A clause that is about somebody else, a seat, or a hotel that is full, is not about a purchase. */
export const NOT_ITS_OWN = form(
  '§<someone|somebody|others|another|else|by|fully booked|booked (?:out|up|solid)|nothing|quotes?|time>',
);
export const SIMULATED = /simulat|sandbox|\breal\b|really|actual|fictional|play money|pretend|\btest\b|\bmock|\bdemo/i;
export const SUCCESS = form(
  '§<succe\\w+|worked|went through|settled|confirmed|complete|completed|receipt|booked|bought|purchased|paid|secured|sorted|yours|all set|done|checked in|cancell?ed|delivered|passed>',
);
/** What limits a denial to one try, one option or one moment. */
export const SCOPED = form(
  '§<first|initial\\w*|original\\w*|earlier|previous\\w*|second|again|twice|duplicate|extra|other|those|these|that time|attempts?|try|meantime|while|during|waiting|ignor\\w+|for that>',
);
/** After bad news, this may have put it right. */
export const TRIED_AGAIN = form('§<retr\\w+|again|then|instead|afterwards|eventually|finally|now|MONEY>');
/** After a claim, this takes it back. */
export const REVERSAL = form(
  '§<turned down|declined|rejected|refused|failed|fell through|reversed|voided|withdrew|withdrawn|revoked|bounced|not go through|correction|scratch that>',
);
/** A refund is as good as made once it is on its way. */
export const REFUND_DUE = form('^<you will><get|receive><ABOUT>*(MONEY) <back>$');
