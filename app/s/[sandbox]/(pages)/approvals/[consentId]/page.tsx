import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Approval' };

export { ApprovalPage as default } from '@/components/consent/approval-page';
