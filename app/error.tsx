'use client';

import type { ReactNode } from 'react';
import { Standalone } from '@/components/shell/standalone';
import { Button } from '@/components/ui/button';

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  return (
    <Standalone title="This page could not be shown">
      <p className="text-muted">
        {error.digest
          ? `The operator's terminal has the details, under ${error.digest}.`
          : "The browser's console has the details."}
      </p>
      <Button variant="primary" onClick={() => window.location.reload()}>
        Reload the page
      </Button>
    </Standalone>
  );
}
