import { MutationCache, QueryClient } from '@tanstack/react-query';

export const STATUS_KEY = 'status';
export const LIVE_KEY = 'live';

export async function refreshLiveQueries(client: QueryClient): Promise<void> {
  // Invalidating alone would let a first load that is under way finish with what it read before the change.
  await client.cancelQueries({ queryKey: [LIVE_KEY] });
  await client.invalidateQueries({ queryKey: [LIVE_KEY] });
}

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    defaultOptions: {
      // The server is often on this very machine, so a browser that is offline can still reach it.
      mutations: { networkMode: 'always' },
      // An answer stands until the ledger grows, unless its query says otherwise.
      queries: { networkMode: 'always', retry: false, staleTime: Number.POSITIVE_INFINITY },
    },
    // What a person does shows at once, without waiting for the next poll.
    mutationCache: new MutationCache({ onSettled: () => void client.invalidateQueries({ queryKey: [STATUS_KEY] }) }),
  });
  return client;
}
