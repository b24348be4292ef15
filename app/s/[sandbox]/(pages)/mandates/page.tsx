import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Mandates' };

export { MandatesPage as default } from '@/components/mandates/mandates-page';
