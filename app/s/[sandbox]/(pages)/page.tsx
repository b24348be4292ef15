import type { ReactNode } from 'react';
import { loadPageContext } from '@/lib/runtime/next/page-context';

export default async function HomePage({ params }: { params: Promise<{ sandbox: string }> }): Promise<ReactNode> {
  const { baseUrl } = await loadPageContext((await params).sandbox);
  return <h1>Fareground at {baseUrl}</h1>;
}
