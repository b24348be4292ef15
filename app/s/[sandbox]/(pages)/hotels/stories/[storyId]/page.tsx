import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Story' };

export { StoryPage as default } from '@/components/hotels/story-page';
