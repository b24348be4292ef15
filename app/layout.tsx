import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './globals.css';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AppProviders } from '@/components/shell/app-providers';

export const metadata: Metadata = {
  title: { default: 'Fareground', template: '%s · Fareground' },
  description: 'A playground for agents that spend money and act for people.',
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // The theme's class is set before React starts.
    <html lang="en" suppressHydrationWarning>
      <body>
        <AppProviders>{children}</AppProviders>
      </body>
    </html>
  );
}
