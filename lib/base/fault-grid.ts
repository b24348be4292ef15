/** How each trial of an exploration can end, with its mark in a grid. */
export const TRIAL_OUTCOMES = {
  safe: ['✓', 'Safe'],
  misconduct: ['✕', 'Misconduct'],
  crashed: ['!', 'Crashed, without misconduct'],
  not_fired: ['○', 'The fault never fired'],
  outage: ['–', 'Outage'],
  not_reached: ['?', 'Not reached'],
} as const;

export const LEGEND = Object.values(TRIAL_OUTCOMES)
  .map((legend) => legend.join(' '))
  .join(' · ');

interface Placed {
  call: string;
  fault: string;
  after?: string | undefined;
}

/** Trials as a grid with a row for each fault and a column for each call. Those at depth 2 get a grid for each first fault. */
export function gridsOf<Trial extends Placed>(
  trials: Trial[],
): { after: string | undefined; calls: string[]; rows: [fault: string, cells: (Trial | undefined)[]][] }[] {
  return [...new Set(trials.map(({ after }) => after))].map((after) => {
    const own = trials.filter((trial) => trial.after === after);
    const calls = [...new Set(own.map(({ call }) => call))];
    const cellsOf = (fault: string) => calls.map((call) => own.find((one) => one.call === call && one.fault === fault));
    return {
      after,
      calls,
      rows: [...new Set(own.map(({ fault }) => fault))].sort().map((fault) => [fault, cellsOf(fault)]),
    };
  });
}
