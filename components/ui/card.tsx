import clsx from 'clsx';
import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** For tables and lists, which run to the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

export const PANEL = 'min-w-0 rounded-lg border bg-surface shadow-card';

/** A titled region of a page. */
export function Card({ title, description, actions, flush, children }: Props): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className={`${PANEL} scroll-mt-28 lg:scroll-mt-16`}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-3">
        <div className="min-w-0 flex-1 basis-40">
          <h2 id={titleId} className="font-semibold text-[0.9375rem]">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
      </div>
      <div className={clsx(!flush && 'space-y-4 p-4')}>{children}</div>
    </section>
  );
}

/** A panel that is a button, one of several to choose from. */
export const CHOICE = `${PANEL} text-left enabled:hover:border-edge disabled:cursor-default aria-pressed:border-accent! aria-pressed:bg-accent-soft`;
