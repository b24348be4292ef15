import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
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

/** Keeps a page's idea of its viewer true: at once when another tab signs out, and whenever this one is returned to. */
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
    return () => listening.abort();
  }, [router]);
}
