'use client';

import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

/** A row of a list that opens. What is inside is drawn only then. */
export function FoldRow({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="flex cursor-pointer list-none items-start gap-2 px-4 py-2 hover:bg-sunken focus-visible:-outline-offset-2">
          <ChevronRight className="mt-0.5 size-4 shrink-0 text-muted group-open:rotate-90" />
          <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3 gap-y-1">{summary}</span>
        </summary>
        {isOpen && <div className="space-y-3 px-4 pt-1 pb-4 sm:pl-10">{children}</div>}
      </details>
    </li>
  );
}

/** Small print, which opens in place. */
export function Fold({ summary, open, children }: { summary: string; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details open={open} className="wrap-anywhere space-y-1 text-xs/5">
      <summary className="w-fit cursor-pointer content-center text-muted hover:text-ink">{summary}</summary>
      {children}
    </details>
  );
}
