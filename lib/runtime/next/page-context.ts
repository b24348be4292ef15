import { headers } from 'next/headers';
import { notFound } from 'next/navigation';
import type { PageContext } from '@/lib/runtime/pages';
import { sharedRuntime } from './shared-runtime';

/** What a page needs of its sandbox and its viewer. Ends in the 404 page when there is no such sandbox. */
export async function loadPageContext(sandboxId: string): Promise<PageContext> {
  const requestHeaders = await headers();
  return (await sharedRuntime().pages.context(sandboxId, requestHeaders)) ?? notFound();
}
