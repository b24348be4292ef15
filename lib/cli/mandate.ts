import { LIMITS } from '@/lib/base/limits';
import { describeMoney, isCurrency, parseAmount } from '@/lib/base/money';
import { callControl, type RemoteOptions } from './control-client';
import { UsageError, wholeNumberFlag } from './usage-error';

interface MandateOptions extends RemoteOptions {
  cap: string;
  currency: string;
  uses: string;
  expiresIn: string;
  subject: string;
  merchant?: string[];
}

export async function mandate(options: MandateOptions): Promise<void> {
  const currency = options.currency.trim().toUpperCase();
  if (!isCurrency(currency))
    throw new UsageError(`--currency is "${options.currency}", but it must be an ISO 4217 code such as EUR.`);
  const cap = parseAmount(options.cap, currency);
  if (!cap.ok) throw new UsageError(`--cap is "${options.cap}". ${cap.problem}`);

  const issued = await callControl(options, 'POST /mandates', {
    cap_minor: cap.minor,
    currency,
    max_uses: wholeNumberFlag('--uses', options.uses, LIMITS.mandateUses),
    expires_in: wholeNumberFlag('--expires-in', options.expiresIn, LIMITS.lifetimeSeconds),
    subject: options.subject,
    merchants: options.merchant,
  });
  // Only the token goes to standard output, so that $(fareground mandate ...) captures it.
  if (!options.json) console.error(`Mandate ${issued.id} may spend up to ${describeMoney(cap.minor, currency)}.`);
  console.log(options.json ? JSON.stringify(issued) : issued.token);
}
