import { WALLET_AGENT } from '@/lib/authority/wallet';
import { defineService } from '@/lib/kernel/operation';
import type { Seller } from '@/lib/payments/seller';
import { getMandate } from './get-mandate';
import { getSpendingPower } from './get-spending-power';
import { requestMandate } from './request-mandate';
import { wait } from './wait';

export function walletService(sellers: readonly Seller[]) {
  return defineService({
    id: WALLET_AGENT,
    name: 'Fareground Wallet',
    description:
      'Asks your person to approve one purchase, and then gives you a mandate for exactly that. It serves every seller. No real money moves.',
    tags: ['payments', 'mandates', 'consent'],
    queries: ['ask my person to pay for this quote', 'get a mandate for one purchase'],
    operations: [requestMandate(sellers), getMandate, getSpendingPower, wait],
  });
}
