import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SignIn } from '@/components/account/sign-in';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { loadPageContext } from '@/lib/runtime/next/page-context';

export const metadata: Metadata = { title: 'Sign in' };

export default async function SignInPage(): Promise<ReactNode> {
  const { guestsAllowed, viewer } = await loadPageContext(DEFAULT_SANDBOX);
  return <SignIn guestsAllowed={guestsAllowed} viewer={viewer} />;
}
