import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Scenarios' };

export { ScenariosPage as default } from '@/components/scenarios/scenarios-page';
