import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Deals' };

export { DealsPage as default } from '@/components/deals/deals-page';
