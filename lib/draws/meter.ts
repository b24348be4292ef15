import { setImmediate as nextTurn } from 'node:timers/promises';

/** Over all the tries of one draw. A count and not a time, so that a draw is the same on every machine, however busy. */
export const MAX_STEPS = 50_000_000;
/** About as much work as one call to the drawn world. */
export const STEPS_PER_CALL = 10_000;
const STEPS_PER_TURN = 2000;

export class OutOfSteps extends Error {}

/** Is told of some steps before they are taken. */
export type Meter = (steps: number) => Promise<void> | undefined;

/** Stops a draw that has had its steps. Expressions never wait, so this is also where other callers get their turn. */
export function stepMeter(limit: number): Meter {
  let taken = 0;
  let pause: Promise<void> | undefined;
  const resume = (): void => {
    pause = undefined;
  };
  return (steps) => {
    taken += steps;
    if (taken > limit)
      throw new OutOfSteps(`The draw took more than ${limit.toLocaleString('en')} steps, which is the limit.`);
    if (taken % STEPS_PER_TURN === 0) pause ??= nextTurn().then(resume);
    return pause;
  };
}
