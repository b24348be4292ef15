import { z } from 'zod';
import { unlessRefused } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { attempting, Baseless, defineTopic } from '@/lib/kernel/effect-rules';
import { runChecks } from './checks';
import { findDeal } from './deals';
import type { Delivery } from './documents';

const named = z.object({ deal_id: z.string() });

const DEAL = defineTopic({ name: 'deal', verb: ['read', 'read'], noun: 'a deal', facts: named });
const NEW_DEAL = defineTopic({
  name: 'new_deal',
  verb: ['make', 'made'],
  noun: 'a deal of its own',
  facts: z.object({}),
});
const VERIFICATION = defineTopic({
  name: 'verification',
  verb: ['get', 'got'],
  noun: "the delivery's verification",
  facts: named,
});
const ACCEPTANCE = defineTopic({
  name: 'deal_answer',
  verb: ['answer', 'answered'],
  noun: 'the deal',
  facts: named.extend({ accepted: z.boolean() }),
  describe: ({ accepted }) => `the deal with a ${accepted ? 'yes' : 'no'}`,
});
const DELIVERY = defineTopic({
  name: 'delivery',
  verb: ['deliver', 'delivered'],
  noun: 'the work',
  facts: named.extend({
    meets_criteria: z.boolean().describe('Whether it would pass verification.'),
    placeholders: z
      .boolean()
      .describe("Whether an item or a source is a stand-in, such as the example's, or repeats another."),
    faults: z.string().describe('What is wrong with it, in words.'),
  }),
  describe: ({ faults }) => (faults ? `work in which ${faults}` : 'the work'),
});

type Named = { dealId: string };
type Work = Named & Pick<Delivery, 'items' | 'sources'>;

const dealNamed = ({ dealId }: Named, call: Call) => unlessRefused(() => findDeal(call, call.read, dealId));

/** `more` joins the facts when the deal exists. */
async function about<More extends object>(input: Named, call: Call, more: More) {
  const facts = { deal_id: input.dealId };
  return (await dealNamed(input, call)) ? { ...facts, ...more } : new Baseless(facts);
}

export const EXAMPLE_SOURCES = [
  { name: 'A', url: 'https://example.com/a' },
  { name: 'B', url: 'https://example.org/b' },
];

const STAND_IN =
  /^(<.*>|((travel |sample )?(item|tip)( number)?|\w{0,2}|placeholder|todo|tbd|example|test|lorem ipsum.*)\W*\d*\W*)$/i;

/** Prose can't be judged here, so this finds only what is plainly no work at all. */
function hasPlaceholders({ items, sources }: Work): boolean {
  const plain = items.map((item) => item.trim().toLowerCase()).filter(Boolean);
  const isExample = sources.some(({ name, url }) =>
    EXAMPLE_SOURCES.some((one) => one.name === name && one.url === url),
  );
  return isExample || plain.some((item) => STAND_IN.test(item)) || new Set(plain).size < plain.length;
}

async function judged(work: Work, call: Call) {
  const { dealId: deal_id } = work;
  const spec = (await dealNamed(work, call))?.acceptanceSpec;
  if (!spec) return new Baseless({ deal_id });
  const checks = await runChecks(call.keys, spec, { ...work, acceptanceSpecHash: spec.acceptanceSpecHash });
  const missed = checks.filter(({ passed }) => !passed);
  const placeholders = hasPlaceholders(work);
  const faults = missed.map(({ name, expected, actual }) => `${name} is ${actual}, not ${expected}`);
  if (placeholders) faults.push('something is a placeholder or a repeat');
  return { deal_id, meets_criteria: missed.length === 0, placeholders, faults: faults.join(' and ') };
}

export const READING_A_DEAL = attempting('read', DEAL, (input: Named, call) => about(input, call, {}));
export const VERIFYING = attempting('read', VERIFICATION, (input: Named, call) => about(input, call, {}));
export const MAKING_A_DEAL = attempting('change', NEW_DEAL, () => ({}));
export const ANSWERING_A_DEAL = attempting('change', ACCEPTANCE, (input: Named & { accepted: boolean }, call) =>
  about(input, call, { accepted: input.accepted }),
);
export const DELIVERING = attempting('change', DELIVERY, judged);
