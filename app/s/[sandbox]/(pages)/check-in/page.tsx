import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Check-in' };

export { CheckInPage as default } from '@/components/check-in/check-in-page';
