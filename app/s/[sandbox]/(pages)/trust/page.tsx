import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Trust' };

export { TrustPage as default } from '@/components/trust/trust-page';
