import type { Vector } from '@/lib/audit/vector';
import { consentVectors } from './consents';
import { dealVectors } from './deals';
import { envelopeVectors } from './envelopes';
import { faultVectors } from './faults';
import { tokenVectors } from './tokens';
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
].sort((a, b) => rank(a) - rank(b));

export function testVectorsDocument(): { vectors: Omit<Vector, 'run'>[] } {
  return { vectors: VECTORS.map(({ id, title, expect }) => ({ id, title, expect })) };
}
