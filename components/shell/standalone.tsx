import type { ReactNode } from 'react';
import { PANEL } from '@/components/ui/card';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { Wordmark } from './wordmark';

/** The frame of a page that belongs to no sandbox. */
export function Standalone({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto max-w-md space-y-4 px-4 pt-[14dvh] pb-8">
      <Wordmark />
      <div className={`${PANEL} space-y-4 p-6`}>
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {children}
      </div>
      <p className="text-muted text-xs">{SIMULATION_NOTICE}</p>
    </main>
  );
}
