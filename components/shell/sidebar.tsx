import type { ReactNode } from 'react';
import { Account } from '@/components/account/account';
import { usePendingConsents } from '@/components/consent/use-consents';
import { SandboxLink, usePagePath, useSandbox } from '@/components/sandbox/sandbox-provider';
import { NAVIGATION } from './navigation';
import { ThemeSwitch } from './theme-switch';

/** Every request that waits for the owner, whether it is on show or was put off. */
export function WaitingCount(): ReactNode {
  const { length } = usePendingConsents();
  if (length === 0) return null;
  return (
    <span className="ml-auto rounded-full bg-accent px-1.5 font-semibold text-on-accent text-xs/5 tabular-nums">
      {length}
      <span className="sr-only"> waiting</span>
    </span>
  );
}

/** What the sidebar and the drawer both hold. */
export function Sidebar({ onNavigate }: { onNavigate?(): void }): ReactNode {
  const { version } = useSandbox();
  const here = usePagePath();
  return (
    <div className="flex flex-1 flex-col justify-between gap-6">
      <nav aria-label="Pages" className="space-y-4">
        {NAVIGATION.map((group) => (
          <div key={group.title}>
            <p className="mb-1 px-2 font-medium text-muted text-xs">{group.title}</p>
            <ul aria-label={group.title} className="space-y-px">
              {group.pages.map(({ path, title, icon: Icon }) => (
                <li key={path}>
                  <SandboxLink
                    to={path}
                    onClick={onNavigate}
                    aria-current={here === path || here.startsWith(`${path}/`) ? 'page' : undefined}
                    className="flex items-center gap-2.5 rounded-md px-2 py-1.5 font-medium hover:bg-sunken lg:py-1 aria-[current]:bg-accent-soft aria-[current]:text-accent"
                  >
                    <Icon className="size-4 opacity-80" />
                    {title}
                    {path === '/approvals' && <WaitingCount />}
                  </SandboxLink>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </nav>
      <div className="space-y-2 border-t pt-3">
        <Account />
        <div className="flex items-center justify-between pl-2 text-muted text-xs">
          Version {version}
          <ThemeSwitch />
        </div>
      </div>
    </div>
  );
}
