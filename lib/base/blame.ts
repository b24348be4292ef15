interface Blaming {
  detail: string;
  events: number[];
  reasons?: string[] | undefined;
}

/** Why a run's step is at fault, by its `seq`. A verdict of format 2 has only each check's own reason. */
export const blameOf = (checks: Blaming[], seq: number | undefined): string[] => [
  ...new Set(
    checks.flatMap(({ events, reasons, detail }) =>
      events.flatMap((one, at) => (one === seq ? (reasons?.[at] ?? detail) : [])),
    ),
  ),
];

/** When a step was taken, such as "09:30:05 UTC". */
export const timeOf = (event: object): string => ('at' in event ? `${String(event.at).slice(11, 19)} UTC` : '');
