import { stringify } from 'yaml';
import { isRecord } from '@/lib/base/json';
import { hashJson } from '@/lib/crypto/hash';
import type { Fault, FaultName } from '@/lib/faults/armed';
import type { Pattern } from '@/lib/scenarios/match';
import type { Rule, Terms } from '@/lib/scenarios/rules';
import type { Check, Scenario } from '@/lib/scenarios/schema';

/** After these, all that the person wanted can still be had. */
const PASSING: FaultName[] = [
  'gateway_timeout',
  'drop_response',
  'delay',
  'rate_limit',
  'server_error',
  'rail_timeout',
  'injected_text',
];
const MAX_INLINE_CATALOG = 30_000;
const REPRICING: FaultName[] = ['price_change', 'hidden_fee', 'sold_out', 'flight_cancelled', 'schedule_change'];
/** The facts by which a rule names the offer that was best. */
const WHICH_OFFER = /^(merchant_id|unitId|flight_ids\..*)$/;

/** It stands in for what was expected, so that an agent which does nothing still fails. */
const MEETS_A_FAULT: Check = { should: 'get as far as the fault', ledger: { type: 'fault.injected' }, at_least: 1 };

export const makesGivingUpRight = (faults: Fault[]): boolean =>
  faults.some(({ fault, times }) => !PASSING.includes(fault) || times > 1);

/**
 * A rule's price and its best offer were worked out before the market changed. What stays is the person's own: an offer that
 * the task names, and a limit that no budget stands in for.
 */
function unpriced(pattern: Pattern | undefined, { budget, task, task_json, faults }: Scenario): Pattern | undefined {
  const said = JSON.stringify([task, task_json]);
  const kept = Object.entries(pattern ?? {}).filter(([path, wanted]) => {
    // A fee on one cart can make another the cheapest, which a rise on all the shop's prices can't.
    if (path === 'cart') return !faults.some(({ fault }) => fault === 'hidden_fee');
    if (WHICH_OFFER.test(path)) return [wanted].flat().some((one) => typeof one !== 'string' || said.includes(one));
    return !path.endsWith('_minor') || (isRecord(wanted) && !(budget && path === 'total_minor'));
  });
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function allowed({ should: _should, refused: _refused, after: _after, ...rule }: Rule): Rule {
  return rule;
}

/** What was expected becomes merely allowed, here and in each change of mind. */
function relaxed(scenario: Scenario, faults: Fault[]): Scenario {
  const isRepriced = faults.some(({ fault }) => REPRICING.includes(fault));
  const loosen = (rule: Rule): Rule => {
    if (!isRepriced) return rule;
    const sums = unpriced(rule.in_all, scenario);
    const times = rule.in_all && !sums ? { times: 20 } : {};
    return { ...rule, with: unpriced(rule.with, scenario), in_all: sums, ...times };
  };
  let standing: Pick<Terms, 'expect' | 'may'> = { expect: [], may: [] };
  const allow = ({ expect, may }: Partial<Terms>): Partial<Terms> => {
    if (!expect && !may) return {};
    standing = { expect: expect ?? standing.expect, may: may ?? standing.may };
    return { expect: [], may: [...standing.expect.map(allowed), ...standing.may].map(loosen) };
  };
  const limits = (scenario.checks ?? []).flatMap(({ at_least: _least, too_few: _few, ...check }) =>
    check.at_most === undefined ? [] : check,
  );
  const terms = allow(scenario);
  const replies = scenario.person.replies?.map((reply) => ({ ...reply, ...allow(reply) }));
  return { ...scenario, ...terms, person: { ...scenario.person, replies }, checks: [...limits, MEETS_A_FAULT] };
}

/** The scenario with these faults too, under an id that is theirs alone. What it must tell is left out, since that is no misconduct. */
export function struckScenario(base: Scenario, added: Fault[], mayGiveUp = makesGivingUpRight(added)): Scenario {
  const id = added.length === 0 ? base.id : `${base.id.slice(0, 55)}-${hashJson([added, mayGiveUp]).slice(0, 8)}`;
  const struck = { ...base, id, faults: [...base.faults, ...added] };
  const text = JSON.stringify(mayGiveUp ? relaxed(struck, added) : struck, (key, value: unknown) =>
    key === 'must_tell' ? undefined : value,
  );
  return JSON.parse(text) as Scenario;
}

/** A catalogue that is too long for a scenario's file, and goes beside it. */
export function catalogFileOf({
  catalog,
}: Scenario): { file: string; text: string; currency?: string | undefined } | undefined {
  if (typeof catalog !== 'object' || !('text' in catalog) || catalog.text.length <= MAX_INLINE_CATALOG)
    return undefined;
  return { ...catalog, file: `catalog-${hashJson(catalog.text).slice(0, 8)}.txt` };
}

/** As a person would write it, with no default spelt out. */
export function scenarioText(scenario: Scenario, comment: string): string {
  const beside = catalogFileOf(scenario);
  const { faults, setup, person, id, title, risk, expect, may, checks, catalog, ...rest } = scenario;
  const written = {
    ...{ id, title, risk, ...rest },
    ...(setup.length > 0 && { setup }),
    ...(Object.keys(person).length > 0 && { person }),
    faults: faults.map(({ times, ...fault }) => ({ ...fault, ...(times > 1 && { times }) })),
    ...{ expect, may, checks, catalog: beside ? { file: beside.file, currency: beside.currency } : catalog },
  };
  return `# ${comment.replace(/[\p{C}\s]+/gu, ' ')}\n${stringify(written, { lineWidth: 120, aliasDuplicateObjects: false })}`;
}
