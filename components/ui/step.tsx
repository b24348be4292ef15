import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { TINT } from './badge';

interface Props {
  number: number;
  title: ReactNode;
  done: boolean;
  children: ReactNode;
}

/** One item of an `ol` that tells a process from top to bottom. */
export function Step({ number, title, done, children }: Props): ReactNode {
  return (
    <li className="group/step flex gap-3">
      <div aria-hidden className="flex flex-col items-center gap-1 pb-1">
        <span
          className={clsx(
            'grid size-6 place-items-center rounded-full font-semibold text-xs',
            TINT[done ? 'accent' : 'neutral'],
          )}
        >
          {done ? <Check strokeWidth={3} className="size-3.5" /> : number}
        </span>
        <span className="flex-1 border-l group-last/step:hidden" />
      </div>
      <div className="min-w-0 flex-1 space-y-2 pb-5 group-last/step:pb-0">
        <h3 className="flex min-h-6 flex-wrap items-center gap-x-2 font-semibold">{title}</h3>
        {children}
      </div>
    </li>
  );
}
