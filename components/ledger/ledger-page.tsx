'use client';

import { Download, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button, ButtonLink } from '@/components/ui/button';
import { Page } from '@/components/ui/page';
import { LedgerBrowser } from './ledger-browser';
import { useVerification } from './use-verification';
import { VerificationView } from './verification-view';

export function LedgerPage(): ReactNode {
  const { basePath } = useSandbox();
  const verification = useVerification();
  return (
    <Page
      title="Ledger"
      lead="Every quote, refusal, mandate and payment, signed and chained by hash. Anyone can read and verify it."
      actions={
        <>
          <ButtonLink icon={Download} href={`${basePath}/api/ledger/export`} download>
            Export
          </ButtonLink>
          <Button variant="primary" icon={ShieldCheck} busy={verification.running} onClick={verification.start}>
            Verify the chain
          </Button>
        </>
      }
    >
      <VerificationView verification={verification} />
      <LedgerBrowser />
    </Page>
  );
}
