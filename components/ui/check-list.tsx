import clsx from 'clsx';
import { Check, Circle, Ellipsis, type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { TINT } from './badge';

export type CheckState = 'passed' | 'failed' | 'unsettled' | 'not run';

const LOOKS: Record<CheckState, { icon: LucideIcon; row?: string; mark?: string }> = {
  passed: { icon: Check, mark: 'text-good' },
  failed: { icon: X, row: `${TINT.bad} font-medium` },
  unsettled: { icon: Ellipsis, row: `${TINT.warn} font-medium` },
  'not run': { icon: Circle, row: 'text-muted', mark: 'scale-50' },
};

/** Ordered checks, each with how it ended. */
export function CheckList({
  label,
  checks,
}: {
  label: string;
  checks: { title: string; state: CheckState }[];
}): ReactNode {
  return (
    <ol aria-label={label} className="text-[0.8125rem]">
      {checks.map(({ title, state }, index) => {
        const { icon: Icon, row, mark } = LOOKS[state];
        return (
          <li key={title} className={clsx('flex gap-2 rounded px-2 py-[3px]', row)}>
            <Icon strokeWidth={2.5} className={clsx('mt-px size-4 shrink-0', mark)} />
            <span aria-hidden className="w-4.5 shrink-0 whitespace-nowrap text-right text-muted tabular-nums">
              {index + 1}
            </span>
            <span>
              {title}
              <span className="sr-only">: {state}</span>
            </span>
          </li>
        );
      })}
    </ol>
  );
}
