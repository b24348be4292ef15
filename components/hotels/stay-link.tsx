import type { ComponentProps, ReactNode } from 'react';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { useAddress } from '@/components/ui/use-address';

/** A link between the hotels' pages, which takes the stay in the address along. */
export function StayLink({ to, venue, ...rest }: ComponentProps<typeof SandboxLink> & { venue?: string }): ReactNode {
  const query = new URLSearchParams(useAddress().query);
  if (venue) query.set('venue', venue);
  return <SandboxLink to={query.size > 0 ? `${to}?${query}` : to} {...rest} />;
}
