import type { ReactNode } from 'react';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';

export function TransactionLink({
  correlationId,
  children,
}: {
  correlationId: string;
  children: ReactNode;
}): ReactNode {
  return <SandboxLink to={`/ledger?${new URLSearchParams({ correlation_id: correlationId })}`}>{children}</SandboxLink>;
}
