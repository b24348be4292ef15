import { sha256Hex } from '@/lib/crypto/hash';
import type { Rail } from './rail';

/** Moves no money, so it has no state: an intent exists only as its id. */
export const simulationRail: Rail = {
  name: 'explicit-simulation-payment',
  mode: 'simulation',
  settlement: { outcome: 'simulated', charged: false },
  createIntent: async ({ idempotencyKey }) => `pi_sim_${sha256Hex(idempotencyKey).slice(0, 24)}`,
  confirmIntent: async () => 'succeeded',
  cancelIntent: async () => 'cancelled',
  refund: async (_intentId, { idempotencyKey }) => ({ id: `re_sim_${sha256Hex(idempotencyKey).slice(0, 24)}` }),
};
