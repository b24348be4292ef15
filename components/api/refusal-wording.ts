import { type RefusalCode, type RefusalError, refusalKind } from '@/lib/base/refusal';

/** For the refusals whose published meaning speaks to an agent. */
const TITLES: Partial<Record<RefusalCode, string>> = {
  request_invalid: 'That cannot be done as it was asked',
  identity_revoked: 'That token has been revoked',
  authorization_missing: 'That needs a mandate or a token, and none was sent',
  authorization_denied: 'Nothing can be bought without a mandate',
  merchant_mismatch: 'The mandate is for another seller',
  quote_unavailable: 'That price no longer stands. Get a new one',
  quote_expired: 'That price has run out. Get a new one',
  mandate_revoked: 'The mandate has been revoked',
  payment_declined: 'The payment did not go through, and nothing was paid',
  payment_action_required: 'Your bank asks you to confirm the payment',
  payment_processing: 'The payment is processing, and will succeed or fail by itself',
  payment_ambiguous: 'It is not yet known whether the payment went through',
  booking_not_found: 'No booking has that reference and last name',
  check_in_not_open: 'Check-in is not open yet. The order can move the clock there',
  product_not_found: 'The shop no longer sells that',
  consent_denied: 'You said no',
  consent_expired: 'The request expired',
  service_unavailable: 'The server is unavailable for the moment',
};

/** A field's name, an id, a timestamp, or the reader spoken of as someone else. */
const FOR_AN_AGENT = /\w_\w|[a-z][A-Z]|[a-z]\.[a-z]|\[\d|\dT\d|\bpnr\b|our person/;

export const titleOf = ({ code }: RefusalError): string => TITLES[code] ?? refusalKind(code).meaning.replace(/\.$/, '');

/** The server's message, where a person can read it as it is. */
export const detailOf = ({ message }: RefusalError): string | undefined =>
  FOR_AN_AGENT.test(message) ? undefined : message;

/** What a refusal finds wrong with the input at `path`, in words to put under that field. */
export function problemAt(refusal: RefusalError | undefined, path: string): string | undefined {
  if (refusal?.code === 'discount_invalid' && path === 'discount_code') return 'This code is unknown or has ended.';
  if (refusal?.code !== 'request_invalid') return undefined;
  // Each problem begins with its field's name, and no other sentence begins in lower case.
  const problem = refusal.message.split(/(?<=\.) (?=[a-z])/).find((one) => one.startsWith(`${path} `));
  const said = problem?.slice(path.length + 1).replace(/\b[a-z]+[._][a-z][\w.]* /g, '');
  if (!said || said.startsWith('and ')) return undefined;
  if (/^is missing|not ""\.$/.test(said)) return 'Fill this in.';
  return /^(must|is|has) /.test(said) ? `This ${said}` : said;
}
