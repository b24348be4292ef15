import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { SESSION_GONE } from '@/components/api/http';
import { forgetPageTokens } from '@/components/api/page-token';

/** `leaving` comes before the cookie goes, and `changed` after. */
type News = 'leaving' | 'changed';

let signingOut = false;
let channel: BroadcastChannel | undefined;

/** The page lives on for a moment after its cookie has gone. */
export const isSigningOut = (): boolean => signingOut;

function hear(news: News): void {
  signingOut = true;
  if (news === 'leaving') return;
  forgetPageTokens();
  window.location.reload();
}

function tabs(): BroadcastChannel {
  channel ??= new BroadcastChannel('fareground.session');
  return channel;
}

export const tellOtherTabs = (news: News): void => tabs().postMessage(news);

export function tellEveryTab(news: News): void {
  tellOtherTabs(news);
  hear(news);
}

/** Keeps a page's idea of its viewer true: at once when it is signed out, by any means, and whenever this one is returned to. */
export function useSessionNews(): void {
  const router = useRouter();
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    // A refresh that finds no server would put the browser's error in the page's place.
    const refresh = (): Promise<void> =>
      fetch('/health').then(
        () => router.refresh(),
        () => undefined,
      );
    tabs().addEventListener('message', ({ data }) => hear(data), { signal });
    document.addEventListener('visibilitychange', () => document.hidden || refresh(), { signal });
    window.addEventListener(SESSION_GONE, () => signingOut || hear('changed'), { signal });
    return () => listening.abort();
  }, [router]);
}
