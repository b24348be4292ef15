import type { ReactNode } from 'react';
import { SandboxProvider } from '@/components/sandbox/sandbox-provider';
import { Shell } from '@/components/shell/shell';
import { loadPageContext } from '@/lib/runtime/next/page-context';

interface Props {
  params: Promise<{ sandbox: string }>;
  children: ReactNode;
}

export default async function SandboxLayout({ params, children }: Props): Promise<ReactNode> {
  return (
    <SandboxProvider context={await loadPageContext((await params).sandbox)}>
      <Shell>{children}</Shell>
    </SandboxProvider>
  );
}
