'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { ThemeProvider } from 'next-themes';
import { type ReactNode, useState } from 'react';
import { createQueryClient } from '@/components/api/query-client';
import { useSinglePresses } from '@/components/ui/single-press';

export function AppProviders({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  useSinglePresses();
  return (
    <ThemeProvider attribute="class">
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
    </ThemeProvider>
  );
}
