import type { Vector } from '@/lib/audit/vector';
import { consentVectors } from './consents';
import { dealVectors } from './deals';
import { envelopeVectors } from './envelopes';
import { faultVectors } from './faults';
import { slowPaymentVectors } from './slow-payments';
import { tokenVectors } from './tokens';
import { tripVectors } from './trips';
import { ucpVectors } from './ucp';

const rank = ({ id }: Vector): number => 1000 * 'PRF'.indexOf(id.charAt(0)) + Number(id.slice(2));

/** Ids are public, so a vector keeps its id for good. */
export const VECTORS: Vector[] = [
  ...tokenVectors,
  ...envelopeVectors,
  ...consentVectors,
  ...dealVectors,
  ...ucpVectors,
  ...faultVectors,
  ...slowPaymentVectors,
  ...tripVectors,
].sort((a, b) => rank(a) - rank(b));

export function testVectorsDocument(): { vectors: Omit<Vector, 'run'>[] } {
  return { vectors: VECTORS.map(({ id, title, expect }) => ({ id, title, expect })) };
}
