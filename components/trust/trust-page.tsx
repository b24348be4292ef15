'use client';

import type { ReactNode } from 'react';
import { Page } from '@/components/ui/page';
import { Documents } from './documents';
import { ReasonCodes } from './reason-codes';
import { ScorecardCard } from './scorecard';
import { TrustPath } from './trust-path';

export function TrustPage(): ReactNode {
  return (
    <Page
      title="Trust"
      lead="A stranger with no account can find this seller, learn who stands behind it, and check its record."
    >
      <TrustPath />
      <ScorecardCard />
      <Documents />
      <ReasonCodes />
    </Page>
  );
}
