import { z } from 'zod';
import { callerFacts, count, entryType, flag, text } from './facts';

// No entry holds the deal's id, since knowing it is the authority to act on the deal.
const common = { acceptance_spec_hash: text("The hash of the deal's signed spec."), ...callerFacts };

export const dealTypes = {
  'deal.created': entryType('Acceptance criteria were fixed and signed.', {
    ...common,
    required_item_count: count('How many items must be delivered.'),
    min_source_count: count('How many distinct sources must come with them.'),
    output_language: text('The ISO 639-1 code of their language.'),
  }),
  'deal.acknowledged': entryType('The provider accepted or declined the criteria.', {
    ...common,
    accepted: flag('Its answer.'),
  }),
  'deal.delivered': entryType('The provider delivered.', {
    ...common,
    delivery: text("A keyed hash of the delivery's hash."),
    item_count: count('How many items it held.'),
    source_count: count('How many sources it held.'),
  }),
  'deal.verified': entryType('The delivery was checked against the criteria, and the result signed.', {
    ...common,
    result: text('PASS or FAIL.'),
    failed_checks: z.array(z.string()).describe('The checks that it failed.'),
  }),
};
