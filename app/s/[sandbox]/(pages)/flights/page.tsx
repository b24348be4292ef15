import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Flights' };

export { FlightsPage as default } from '@/components/flights/flights-page';
