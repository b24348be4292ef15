import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Assistant' };

export { AssistantPage as default } from '@/components/assistant/assistant-page';
