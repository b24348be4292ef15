import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Ledger' };

export { LedgerPage as default } from '@/components/ledger/ledger-page';
