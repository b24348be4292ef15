import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Hotels' };

export { HotelsPage as default } from '@/components/hotels/hotels-page';
