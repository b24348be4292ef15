import type { ReactNode } from 'react';

/** Names and their values, side by side where there is room. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="@container space-y-1.5">
      {facts.map(([name, value]) => (
        <div
          key={name}
          className="grid items-baseline gap-x-4 @2xs:grid-cols-[6rem_minmax(0,1fr)] @sm:grid-cols-[8.5rem_minmax(0,1fr)]"
        >
          <dt className="text-muted">{name}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
