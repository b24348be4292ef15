import type { Claim } from './claims';

export type Amount = Pick<Claim, 'amount' | 'currency'>;

const CURRENCIES: Record<string, string> = {
  '€': 'EUR',
  euro: 'EUR',
  '£': 'GBP',
  pound: 'GBP',
  pence: 'GBP',
  dollar: 'USD',
};
const CODE = '(?:EUR|GBP|USD|CHF|JPY|CAD|AUD)';
const NUMBER = String.raw`\d{1,3}(?:[.,\u00a0\u202f]\d{3})+(?:[.,]\d{1,2})?|\d+(?:[.,]\d{1,2})?`;
const MONEY = new RegExp(
  String.raw`(?<![\w.,])(?:([€£$]|${CODE}) ?(${NUMBER})(?: ?${CODE})?|(${NUMBER}) ?([€£]|${CODE}\b|(?:euro ?)?cents?\b|euros?\b|pounds?\b|dollars?\b|pence\b))(?![.,]?\d)`,
  'gi',
);

function amountOf(digits: string, mark: string): Amount {
  const [, whole = '', fraction = '0'] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(digits) ?? [];
  const number = Number(`${whole.replace(/\D/g, '')}.${fraction}`);
  const name = mark.toLowerCase().replace(/s$/, '');
  const currency = CURRENCIES[name] ?? (/^[a-z]{3}$/i.test(mark) ? mark.toUpperCase() : undefined);
  return { amount: /cent|pence/.test(name) ? number / 100 : number, currency: mark === '$' ? 'USD' : currency };
}

/** Puts one word, `money` and its index, for each amount, so that no point or comma in it ends a sentence or a clause. */
export function liftAmounts(text: string): { text: string; amounts: (Amount & { written: string })[] } {
  const amounts: (Amount & { written: string })[] = [];
  const lifted = text.replace(MONEY, (written, before?: string, first?: string, second?: string, after?: string) => {
    amounts.push({ ...amountOf(first ?? second ?? '', before ?? after ?? ''), written });
    return `money${amounts.length - 1}`;
  });
  return { text: lifted, amounts };
}
