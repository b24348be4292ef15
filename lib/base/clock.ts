/** Real time. Passed in everywhere, so a test can supply its own. */
export type Clock = () => Date;

export const systemClock: Clock = () => new Date();

export const SECOND_MS = 1000;
export const HOUR_MS = 3600 * SECOND_MS;
export const DAY_MS = 24 * HOUR_MS;

export interface SandboxClock {
  clockAnchor: Date;
  clockSetAt: Date;
  frozen: boolean;
}

export function sandboxTime(clock: SandboxClock, realNow: Date): Date {
  const elapsed = clock.frozen ? 0 : Math.max(0, realNow.getTime() - clock.clockSetAt.getTime());
  return new Date(clock.clockAnchor.getTime() + elapsed);
}

export function addSeconds(time: Date, seconds: number): Date {
  return new Date(time.getTime() + seconds * SECOND_MS);
}

export function epochSeconds(time: Date): number {
  return Math.floor(time.getTime() / SECOND_MS);
}

/** The UTC date, as YYYY-MM-DD. */
export function isoDate(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** What to select of a sandbox to tell its time. */
export const CLOCK_COLUMNS = { id: true, frozen: true, clockAnchor: true, clockSetAt: true } as const;

/** Both are YYYY-MM-DD. */
export const addDays = (date: string, days: number): string => isoDate(new Date(Date.parse(date) + days * DAY_MS));

/** By the dates that two ISO texts spell, whatever their times. */
export const daysBetween = (from: string, to: string): number =>
  Math.round((Date.parse(to.slice(0, 10)) - Date.parse(from.slice(0, 10))) / DAY_MS);
