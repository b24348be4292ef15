import { z } from 'zod';
import { epochSeconds } from '@/lib/base/clock';
import { didWebOf } from '@/lib/base/links';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { signJws } from '@/lib/crypto/signing-key';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CURATOR } from '@/lib/services/hotels/fixtures/venues';
import { ASKING_THE_CURATOR, LEVELS, levelOf, listedVenue } from './listing';

export const verify = defineOperation({
  ...ASKING_THE_CURATOR,
  name: 'verify',
  title: "Check a venue's certification",
  description:
    "Ask whether the curator has certified a venue, and get its answer signed, so that you needn't take the venue's word for it.",
  input: z.object({ venueId: idField('The venue.id from recommend or listVenues.') }),
  output: z.object({
    venueId: z.string(),
    certified: z.boolean(),
    level: z.enum(LEVELS).describe('A venue that is only listed is not certified.'),
    certifiedAt: z.string().optional(),
    attestation: z.string().describe("The same answer as a JWS. Its key is in the curator's did.json."),
  }),
  example: () => ({ venueId: 'the-roste-burnton' }),
  inputsFrom: { venueId: 'recommend.recommendations.venue.id' },
  refusals: ['not_found'],
  command: ['venueId'],
  summarize: ({ venueId, certified, level }) =>
    `${venueId} is ${certified ? `certified as ${level}` : 'listed, but not certified'}.`,

  async handle({ venueId }, call) {
    const venue = listedVenue('venueId', venueId);
    const standing = {
      venueId,
      certified: venue.certification !== undefined,
      level: levelOf(venue),
      certifiedAt: venue.certification?.certifiedAt,
    };
    const did = (agentId: string): string => didWebOf(call.links.agent(agentId));
    const claims = {
      ...standing,
      iss: did(CURATOR.id),
      sub: did(venueId),
      sandbox: call.sandbox.id,
      iat: epochSeconds(call.now()),
    };
    return { ...standing, attestation: signJws(call.keys.key('curator'), JWS_TYPE.attestation, claims) };
  },
});
