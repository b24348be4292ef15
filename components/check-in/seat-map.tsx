import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { AvailableSeats } from '@/lib/runtime/page-types';
import { moveAmongSeats } from './seat-keys';

type Seat = AvailableSeats['seats'][number];

const CABINS: Record<Seat['cabin'], string> = {
  first: 'First',
  business: 'Business',
  premium_economy: 'Premium',
  economy: 'Economy',
};
const LOOKS = {
  Yours: 'border-good bg-good-soft font-semibold text-good',
  Chosen: 'border-accent bg-accent font-semibold text-on-accent',
  Free: 'border-accent/50 bg-surface text-accent hover:bg-accent-soft',
  Taken: 'border-transparent bg-line',
};
const SEAT =
  'relative grid h-7 min-w-0 flex-1 max-sm:h-11 max-sm:min-w-11 place-items-center rounded-t-lg rounded-b-sm border text-[0.6875rem] xl:h-auto xl:rounded-r-sm xl:rounded-l-lg';

export function describeSeat({ seat_number, cabin, position, exit_row }: Seat): string {
  return `${seat_number}, ${cabin.replace('_', ' ')}, ${position}${exit_row ? ', exit row' : ''}`;
}

interface Props {
  map: AvailableSeats;
  value: string;
  onChange(seat: string): void;
}

function SeatSpot({ row, letter, map, value, onChange }: Props & { row: number; letter: string }): ReactNode {
  const number = `${row}${letter}`;
  const free = map.seats.find(({ seat_number }) => seat_number === number);
  const own = number === map.current_seat;
  if (!free && !own) return <span title={`${number}, taken`} className={clsx(SEAT, LOOKS.Taken)} />;
  const name = free && !own ? describeSeat(free) : `${number}, your seat`;
  return (
    <span className={clsx(SEAT, LOOKS[own ? 'Yours' : number === value ? 'Chosen' : 'Free'])}>
      <span aria-hidden>{letter}</span>
      <input
        type="radio"
        name="seat"
        aria-label={name}
        title={name}
        checked={number === value}
        onChange={() => onChange(number)}
        onKeyDown={moveAmongSeats}
        className="absolute -inset-px cursor-pointer scroll-mb-16 appearance-none rounded-[inherit]"
      />
    </span>
  );
}

function Exits(): ReactNode {
  return (
    <div
      aria-hidden
      className="-mx-2 flex justify-between font-semibold text-[0.5625rem] text-warn uppercase xl:w-3.5 xl:shrink-0 xl:leading-3.5 xl:[writing-mode:vertical-lr]"
    >
      <span className="rounded-sm bg-warn-soft px-1">Exit</span>
      <span className="rounded-sm bg-warn-soft px-1">Exit</span>
    </div>
  );
}

function Row({ row, letters, ...choice }: Props & { row: number; letters: string }): ReactNode {
  return (
    <>
      {choice.map.aircraft.exit_rows.includes(row) && <Exits />}
      <div className="relative flex min-w-0 flex-1 gap-0.5 xl:flex-col-reverse">
        <span
          aria-hidden
          className="absolute top-1.5 max-sm:top-3.5 -left-8 w-5 text-center text-[0.6875rem] text-muted tabular-nums xl:top-auto xl:-bottom-8 xl:left-0 xl:w-full"
        >
          {row}
        </span>
        {[...letters].map((letter, at) =>
          letter === ' ' ? (
            <span key={at} className="size-3 shrink-0" />
          ) : (
            <SeatSpot key={at} row={row} letter={letter} {...choice} />
          ),
        )}
      </div>
    </>
  );
}

/** One radio group, and so one tab stop. The nose is to the left on a wide screen, and at the top otherwise. */
export function SeatMap(props: Props): ReactNode {
  const { cabins } = props.map.aircraft;
  const isWide = cabins.some(({ letters }) => letters.split(' ').length > 2);
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="sr-only">Seat map</legend>
      <p className="text-muted text-xs sm:hidden">Slide the cabin sideways to see every seat.</p>
      {/* Seats of a finger's size make a wide cabin wider than a phone. */}
      <div className="mx-auto max-w-sm pl-6 max-sm:overflow-x-auto xl:max-w-none xl:py-7 xl:pl-0">
        <div
          className={clsx(
            'flex flex-col gap-3 max-sm:min-w-fit rounded-t-[50%_5rem] rounded-b-3xl border-2 border-edge bg-canvas px-2 pt-14 pb-5',
            'xl:flex-row xl:rounded-r-3xl xl:rounded-l-[5rem_50%] xl:py-2 xl:pr-4 xl:pl-16',
            isWide ? 'xl:h-76' : 'xl:h-54',
          )}
        >
          {cabins.map(({ cabin, first_row, last_row, letters }) => {
            const rows = Array.from({ length: last_row - first_row + 1 }, (_, offset) => first_row + offset);
            return (
              <div
                key={cabin}
                style={{ flexGrow: rows.length }}
                className="relative flex flex-col gap-1 xl:basis-0 xl:flex-row xl:gap-0.5"
              >
                <p className="text-center font-medium text-muted text-xs xl:absolute xl:-top-8">{CABINS[cabin]}</p>
                {rows.map((row) => (
                  <Row key={row} row={row} letters={letters} {...props} />
                ))}
              </div>
            );
          })}
        </div>
      </div>
      <ul aria-hidden className="flex justify-center gap-4 text-muted text-xs">
        {Object.entries(LOOKS).map(([name, look]) => (
          <li key={name} className="flex items-center gap-1.5">
            <span className={clsx('size-3.5 rounded-sm border', look)} />
            {name}
          </li>
        ))}
      </ul>
    </fieldset>
  );
}
