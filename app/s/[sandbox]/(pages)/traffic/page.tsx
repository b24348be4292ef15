import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Traffic' };

export { TrafficPage as default } from '@/components/traffic/traffic-page';
