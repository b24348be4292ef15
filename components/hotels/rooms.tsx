import clsx from 'clsx';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { type Reading, ReadingView } from '@/components/api/use-reading';
import { Countdown } from '@/components/sandbox/clock';
import { Badge, TINT } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { formatWeekday } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { Availability } from '@/lib/runtime/page-types';
import { describeStay, type Stay } from './stay';

type Unit = Availability['units'][number];

function Nights({ unit, currency }: { unit: Unit; currency: string }): ReactNode {
  return (
    <ol aria-label={`${unit.name} by night`} className="flex flex-1 basis-64 flex-wrap gap-1.5">
      {unit.nightly.map(({ date, amountMinor, available }) => (
        <li key={date} className="w-22 overflow-hidden rounded-md border text-center text-xs tabular-nums">
          <p className="pt-1 text-muted">{formatWeekday(date)}</p>
          <p className="pb-1 font-medium text-sm">{formatMoney(amountMinor, currency)}</p>
          <p className={clsx('py-0.5', TINT[available === 0 ? 'bad' : available === 1 ? 'warn' : 'neutral'])}>
            {available === 0 ? 'Full' : `${available} left`}
          </p>
        </li>
      ))}
    </ol>
  );
}

interface Props {
  availability: Reading<Availability>;
  stay: Stay;
  suitableIds: string[] | undefined;
  canBook: boolean;
  onBook(quoteId: string): void;
}

export function Rooms({ availability, stay, suitableIds, canBook, onBook }: Props): ReactNode {
  return (
    <ReadingView reading={availability} what="the rooms">
      {({ units, currency, cancellationPolicy, message }, exchange) => {
        const expiresAt = units.find((unit) => unit.expiresAt)?.expiresAt;
        return (
          <>
            <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
              <p className="font-medium">{describeStay(stay)}</p>
              <p className="flex items-center gap-3 text-muted text-xs">
                {expiresAt && <Countdown until={expiresAt} />}
                <Button small icon={RefreshCw} busy={availability.isFetching} onClick={() => availability.refetch()}>
                  New quotes
                </Button>
              </p>
            </div>
            {message && <Notice tone="warn" title={message} />}
            <ul aria-label="Rooms" className="-mx-4 divide-y border-y empty:hidden">
              {units.map((unit) => {
                const { unitId, name, quoteId, totalMinor } = unit;
                return (
                  <li key={unitId} className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
                    <div className="flex-1 basis-64 space-y-1">
                      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
                        <h3 className="font-semibold">{name}</h3>
                        <Badge>Sleeps {unit.sleeps}</Badge>
                        {unit.stepFree && <Badge>Step-free</Badge>}
                        {quoteId && suitableIds?.includes(unitId) === false && (
                          <Badge tone="warn">Misses one of your needs</Badge>
                        )}
                      </div>
                      <p className="text-muted">{unit.description}</p>
                    </div>
                    <Nights unit={unit} currency={currency} />
                    <Button
                      variant={quoteId ? 'primary' : 'secondary'}
                      className="w-40"
                      disabled={!quoteId || !canBook}
                      onClick={() => quoteId && onBook(quoteId)}
                    >
                      {totalMinor === undefined ? 'Sold out' : `Book for ${formatMoney(totalMinor, currency)}`}
                    </Button>
                  </li>
                );
              })}
            </ul>
            <p className="text-muted">Prices include any pet fee. On cancelling: {cancellationPolicy.summary}</p>
            <ExchangeView exchange={exchange} />
          </>
        );
      }}
    </ReadingView>
  );
}
