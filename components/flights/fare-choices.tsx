import type { ReactNode } from 'react';
import { CHOICE } from '@/components/ui/card';
import { plural } from '@/components/ui/format';
import { formatMoney } from '@/lib/base/money';
import type { FareName, ListedFlight } from './operations';

type Rules = Pick<ListedFlight['fares'][number], 'bags' | 'bag_fee_minor' | 'change_fee_minor' | 'refund'>;

/** A fare's bags, change fee and refund rule, in that order. */
export function describeRules({ bags, bag_fee_minor, change_fee_minor, refund }: Rules, currency: string): string[] {
  const money = (minor: number): string => formatMoney(minor, currency).replace(/\.00$/, '');
  const until = refund.until_hours_before > 0 ? `, ${refund.until_hours_before} h notice` : '';
  return [
    bags > 0 ? `${plural(bags, 'bag')} each` : `Bags ${money(bag_fee_minor)}`,
    change_fee_minor > 0 ? `Change ${money(change_fee_minor)}` : 'Free change',
    refund.percent > 0 ? `${refund.percent}% refund${until}` : 'No refund',
  ];
}

interface Props {
  flight: ListedFlight;
  currency: string;
  chosen: FareName | undefined;
  disabled: boolean;
  onChoose(fare: FareName): void;
}

export function FareChoices({ flight, currency, chosen, disabled, onChoose }: Props): ReactNode {
  return (
    <div className="grid grid-cols-3 gap-2">
      {flight.fares.map((fare) => (
        <button
          key={fare.fare}
          type="button"
          aria-pressed={fare.fare === chosen}
          disabled={disabled}
          onClick={() => onChoose(fare.fare)}
          className={`${CHOICE} flex flex-col px-2 py-1.5 disabled:opacity-50 sm:px-3`}
        >
          <span className="flex w-full flex-wrap items-baseline justify-between gap-x-2">
            <span className="font-medium capitalize">{fare.fare}</span>{' '}
            <span className="font-semibold tabular-nums">{formatMoney(fare.total_minor, currency)}</span>
          </span>
          {describeRules(fare, currency).map((rule) => (
            <span key={rule} className="text-muted text-xs">
              {' '}
              {rule}
            </span>
          ))}
        </button>
      ))}
    </div>
  );
}
