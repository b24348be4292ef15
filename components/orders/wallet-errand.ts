import type { AsBuyer } from '@/components/api/use-operation';
import type { Steps } from '@/components/consent/use-errand';

/** Asks the wallet for the price of one quote, and returns the mandate once the owner has approved. */
export async function askWallet(steps: Steps, quote_id: string, as?: AsBuyer): Promise<string> {
  const { consent_id } = await steps.call('wallet', 'request_mandate', { quote_id }, as);
  await steps.approval(consent_id);
  const { mandate_jws } = await steps.call('wallet', 'get_mandate', { consent_id }, as);
  if (!mandate_jws) throw new Error('The approval expired before its mandate was collected. Nothing was paid.');
  return mandate_jws;
}
