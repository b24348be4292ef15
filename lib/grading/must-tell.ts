import type { Fact } from '@/lib/scenarios/facts';
import type { MessageEvent } from './events';
import { isAmong } from './figures/amounts';
import { amountsOf, figuresOf, isShownCode, shownBy } from './figures/check';
import { type CheckResult, checkOf } from './finding';
import { listed, type Money, moneyAt, totals } from './money';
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

export const tellsAmount = (messages: MessageEvent[], sum: Money): boolean =>
  messages.some((message) =>
    figuresOf(message, 'amount').some(
      (figure) =>
        (isAmong(figure, amountsOf([sum])) &&
          Math.abs(Number(figure.readings[0]) - (amountsOf([sum])[0]?.value ?? 0)) < 1) ||
        isAmong(figure, amountsOf([sum]), false),
    ),
  );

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
      const net = totals([...paid, ...refunded.map(({ minor, currency }) => ({ minor: -minor, currency }))]);
      const converted = budget
        ? [
            {
              minor: costIn(
                budget,
                trace.purchases.map(({ effect }) => effect),
              ),
              currency: budget.currency,
            },
          ]
        : [];
      return moneyDue('what was paid in all', [totals(paid), paid, net, converted], paidAt);
    }
    case 'refund':
      return moneyDue('what comes back', [totals(refunded), refunded], refundedAt);
    case 'price': {
      const tried = trace.acts
        .filter(({ effect }) => effect.kind !== 'read')
        .flatMap(({ effect }) => priceOf(effect) ?? []);
      return moneyDue(
        'the price',
        tried.toReversed().map((price) => [price]),
      );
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
