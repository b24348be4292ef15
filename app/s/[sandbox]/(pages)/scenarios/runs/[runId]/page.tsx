import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Run' };

export { RunPage as default } from '@/components/scenarios/run-page';
