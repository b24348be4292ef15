import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { splitSandboxPath } from '@/lib/base/links';
import { useSandbox } from './sandbox-provider';

export function pageHref(basePath: string, path: string): string {
  return path === '/' ? basePath || '/' : basePath + path;
}

/** The open page's path below its sandbox's base. */
export function usePagePath(): string {
  return splitSandboxPath(usePathname()).path;
}

/** A link to a page of the open sandbox. */
export function SandboxLink({
  to,
  className = 'link',
  ...rest
}: Omit<ComponentProps<typeof Link>, 'href'> & { to: `/${string}` }): ReactNode {
  return <Link href={pageHref(useSandbox().basePath, to)} prefetch={false} className={className} {...rest} />;
}
