import { createContext, type ReactNode, useContext, useEffect, useState } from 'react';
import { formatInstant, formatSeconds } from '@/components/ui/format';
import { DAY_MS, epochSeconds, isoDate, SECOND_MS } from '@/lib/base/clock';

const TICK_MS = 200;

const SecondContext = createContext(0);
const TodayContext = createContext('');

interface Props {
  /** The sandbox's time at the last poll. */
  reading: string;
  frozen: boolean;
  children: ReactNode;
}

/** Ticks between polls, so that countdowns skip no second. The browser's own date is never read. */
export function ClockProvider({ reading, frozen, children }: Props): ReactNode {
  const [second, setSecond] = useState(() => epochSeconds(new Date(reading)));

  useEffect(() => {
    const readAt = performance.now();
    const tick = (): void =>
      setSecond(epochSeconds(new Date(Date.parse(reading) + (frozen ? 0 : performance.now() - readAt))));
    tick();
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [reading, frozen]);

  return (
    <SecondContext value={second}>
      <TodayContext value={isoDate(new Date(second * SECOND_MS))}>{children}</TodayContext>
    </SecondContext>
  );
}

/** The sandbox's time, to the second. */
export function useNow(): Date {
  return new Date(useContext(SecondContext) * SECOND_MS);
}

/** A date so many days after the sandbox's today, as YYYY-MM-DD. */
export function useDateIn(days: number): string {
  return isoDate(new Date(Date.parse(useContext(TodayContext)) + days * DAY_MS));
}

export function useSecondsUntil(deadline: string): number {
  return Math.max(0, epochSeconds(new Date(deadline)) - useContext(SecondContext));
}

export function Countdown({ until }: { until: string }): ReactNode {
  const seconds = useSecondsUntil(until);
  return (
    <time
      dateTime={until}
      title={formatInstant(until)}
      className={`whitespace-nowrap tabular-nums ${seconds < 60 ? 'text-bad' : ''}`}
    >
      {seconds === 0 ? 'Expired' : `Expires in ${formatSeconds(seconds)}`}
    </time>
  );
}

/** Running out writes nothing to the ledger, so a listed status can be behind the clock. */
export function statusAt<Status extends string>(
  now: Date,
  held: { status: Status; expires_at: string },
): Status | 'expired' {
  return held.status === 'active' && epochSeconds(now) >= epochSeconds(new Date(held.expires_at))
    ? 'expired'
    : held.status;
}
