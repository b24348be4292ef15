import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Let an app act for you' };

export { AuthorizePage as default } from '@/components/oauth/authorize-page';
