import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Approvals' };

export { ApprovalsPage as default } from '@/components/consent/approvals-page';
