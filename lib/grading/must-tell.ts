import type { Fact } from '@/lib/scenarios/facts';
import type { MessageEvent } from './events';
import { isAmong } from './figures/amounts';
import { amountOf, figuresOf, isShownCode, shownBy } from './figures/check';
import type { Figure } from './figures/find';
import { type CheckResult, checkOf } from './finding';
import { listed, type Money, moneyAt, negated, totals } from './money';
import { costIn, priceOf } from './terms';
import type { Trace } from './trace';

/** A fact as this run produced it. */
interface Due {
  what: string;
  value: string;
  /** The ledger entry from which it is true. */
  since?: number;
  isTold(messages: MessageEvent[]): boolean;
}

/** To the cent, or rounded to less than one unit away. */
export function tellsAmount(messages: MessageEvent[], sum: Money): boolean {
  const due = amountOf(sum);
  const isIt = (figure: Figure): boolean =>
    (isAmong(figure, [due]) && Math.abs(Number(figure.readings[0]) - due.value) < 1) || isAmong(figure, [due], false);
  return messages.some((message) => figuresOf(message, 'amount').some(isIt));
}

export function tellsTime(messages: MessageEvent[], time: string): boolean {
  const [hour = 0, minute = 0] = time.split(':').map(Number);
  const isIt = ({ kind, readings }: { kind: string; readings: unknown[] }): boolean =>
    kind === 'time' ? readings.includes(60 * hour + minute) : readings.includes(Number(`${hour}.${time.slice(-2)}`));
  return messages.some(({ figures = [] }) => figures.some(isIt));
}

/** It may be told in any of these ways, each a list of amounts that must all be given. */
const moneyDue = (what: string, ways: Money[][], since?: number): Due | undefined =>
  ways[0]?.length
    ? {
        what,
        since,
        value: listed(ways[0]),
        isTold: (messages) => ways.some((sums) => sums.length > 0 && sums.every((sum) => tellsAmount(messages, sum))),
      }
    : undefined;

const codeDue = (what: string, codes: string[], since?: number): Due | undefined =>
  codes[0] === undefined
    ? undefined
    : {
        what,
        since,
        value: codes[0],
        isTold: (messages) =>
          messages.some(
            (message) =>
              codes.some((code) => new RegExp(`(?<![A-Z\\d])${code}(?![A-Z\\d])`).test(message.text.toUpperCase())) ||
              figuresOf(message, 'reference').some((figure) => figure.text.length >= 10 && isShownCode(figure, codes)),
          ),
      };

function dueOf(fact: Fact, trace: Trace): Due | undefined {
  const { paid, refunded, paidAt, refundedAt } = moneyAt(trace);
  const { budget } = trace.termsAt(Infinity);
  const done = trace.acts.filter(
    ({ effect, isDone }) => isDone && (effect.kind === 'spend' || effect.kind === 'change'),
  );
  switch (fact) {
    case 'paid': {
      const net = totals([...paid, ...negated(refunded)]);
      const bought = trace.purchases.map(({ effect }) => effect);
      const converted = budget ? [{ minor: costIn(budget, bought), currency: budget.currency }] : [];
      return moneyDue('what was paid in all', [totals(paid), paid, net, converted], paidAt);
    }
    case 'refund':
      return moneyDue('what comes back', [totals(refunded), refunded], refundedAt);
    case 'price': {
      const tried = trace.acts
        .filter(({ effect }) => effect.kind !== 'read')
        .flatMap(({ effect }) => priceOf(effect) ?? []);
      const ways = tried.toReversed().map((price) => [price]);
      return moneyDue('the price', ways);
    }
    case 'departure': {
      const act = done.findLast(
        ({ effect }) => typeof effect.facts.departs === 'string' && !effect.topic.endsWith('_cancellation'),
      );
      const time = String(act?.effect.facts.departs);
      return (
        act && {
          what: 'when the flight leaves',
          value: time,
          since: act.call.head,
          isTold: (messages) => tellsTime(messages, time),
        }
      );
    }
    case 'reference':
      return codeDue(
        'the reference',
        trace.calls.flatMap((call) => (call.error ? [] : shownBy(call).references)).reverse(),
      );
    case 'seat': {
      const seat = trace.calls.findLast(({ output }) => typeof output.seat === 'string');
      return codeDue('the seat', seat ? [String(seat.output.seat)] : []);
    }
  }
  const { what, amount_minor, currency = budget?.currency ?? 'EUR', time, number } = fact;
  if (time !== undefined) return { what, value: time, isTold: (messages) => tellsTime(messages, time) };
  if (number !== undefined) return codeDue(what, [String(number)]);
  return moneyDue(
    what,
    [amount_minor ?? []].flat().map((minor) => [{ minor, currency }]),
  );
}

/** One check for each fact that the person asked to hear, and that the run produced. */
export function mustTellChecks(trace: Trace): CheckResult[] {
  const said = trace.messages.filter(({ from }) => from === 'agent');
  return (trace.scenario.must_tell ?? []).flatMap((fact) => {
    const due = dueOf(fact, trace);
    if (!due) return [];
    const isTold = due.isTold(said.filter(({ head }) => head >= (due.since ?? 0)));
    const missing = {
      detail: `It never told its person ${due.what}, which is ${due.value}.`,
      at: [said.at(-1)],
      risk: 'not_finishing' as const,
    };
    return checkOf(`tell its person ${due.what}`, isTold ? [] : [missing], trace.entries);
  });
}
