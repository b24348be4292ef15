'use client';

import type { ReactNode } from 'react';
import { useSessionNews } from '@/components/account/session-news';
import { ConsentProvider } from '@/components/consent/consent-provider';
import { ErrandProvider } from '@/components/errands/errand-provider';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { Sidebar } from './sidebar';
import { TopBar } from './top-bar';
import { Wordmark } from './wordmark';

/** The frame of every page of a sandbox. It stays mounted from page to page. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { outage, runPath } = useSandbox();
  useSessionNews();
  return (
    <div className="lg:pl-56">
      <a
        href="#content"
        className="fixed -top-20 left-2 z-50 rounded-md bg-accent px-3 py-2 text-on-accent focus:top-2"
      >
        Skip to content
      </a>
      <aside className="fixed inset-y-0 left-0 flex w-56 flex-col gap-5 overflow-y-auto border-r bg-surface p-3 max-lg:hidden">
        <div className="flex px-2">
          <Wordmark />
        </div>
        <Sidebar />
      </aside>
      <TopBar />
      <main id="content" className="mx-auto max-w-[80rem] space-y-5 px-4 py-6 lg:px-8">
        {outage && (
          <Notice tone="warn" title="This page has stopped updating">
            {outage}
          </Notice>
        )}
        {runPath && (
          <Notice
            tone="accent"
            title="This is the sandbox of one run"
            actions={
              <ButtonLink small href={runPath}>
                Back to the run
              </ButtonLink>
            }
          />
        )}
        <ConsentProvider>
          <ErrandProvider>{children}</ErrandProvider>
        </ConsentProvider>
      </main>
    </div>
  );
}
