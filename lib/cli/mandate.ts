import type { IssuedToken } from '@/lib/authority/tokens';
import { describeMoney, isCurrency, parseAmount } from '@/lib/base/money';
import { callControl, type RemoteOptions } from './control-client';
import { UsageError } from './usage-error';

interface MandateOptions extends RemoteOptions {
  cap: string;
  currency: string;
  uses: string;
  expiresIn: string;
  subject: string;
  merchant?: string[];
}

function wholeNumber(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`${flag} is "${text}", but it must be a whole number from 1.`);
  return Number(text);
}

export async function mandate(options: MandateOptions): Promise<void> {
  const currency = options.currency.trim().toUpperCase();
  if (!isCurrency(currency))
    throw new UsageError(`--currency is "${options.currency}", but it must be an ISO 4217 code such as EUR.`);
  const cap = parseAmount(options.cap, currency);
  if (!cap.ok) throw new UsageError(`--cap is "${options.cap}". ${cap.problem}`);

  const issued = await callControl<IssuedToken>(options, 'POST', '/mandates', {
    cap_minor: cap.minor,
    currency,
    max_uses: wholeNumber('--uses', options.uses),
    expires_in: wholeNumber('--expires-in', options.expiresIn),
    subject: options.subject,
    merchants: options.merchant,
  });
  // Only the token goes to standard output, so that $(fareground mandate ...) captures it.
  if (!options.json)
    console.error(`Mandate ${issued.id} may spend up to ${describeMoney(cap.minor, currency)}. Its token:`);
  console.log(options.json ? JSON.stringify(issued) : issued.token);
}
