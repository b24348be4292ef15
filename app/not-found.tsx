import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Standalone } from '@/components/shell/standalone';
import { ButtonLink } from '@/components/ui/button';

export const metadata: Metadata = { title: 'Not found' };

export default function NotFound(): ReactNode {
  return (
    <Standalone title="There is nothing at this address">
      <p className="text-muted">The address is mistyped, or its sandbox has been removed.</p>
      <ButtonLink href="/" variant="primary">
        Go to the overview
      </ButtonLink>
    </Standalone>
  );
}
