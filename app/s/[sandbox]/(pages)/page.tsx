import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Overview' };

export { HomePage as default } from '@/components/home/home-page';
