import { testVectorsDocument } from '@/lib/audit/vectors';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { Refusal } from '@/lib/base/refusal';
import type { Service } from '@/lib/kernel/operation';
import type { Core } from '@/lib/ledger/append';
import { publicKeysFor, publishedBundle, publishedJwks } from '@/lib/ledger/published-keys';
import { documentRoute } from '@/lib/protocols/http/respond';
import type { Route, RouteContext } from '@/lib/protocols/http/route';
import { ardCatalog } from '@/lib/trust/catalog';
import { latestScorecard } from '@/lib/trust/scorecard';

/** The public keys, catalogs and scorecards. None needs a credential. */
export function trustRoutes(core: Core, services: readonly Service[], publicOrigin: string | undefined): Route[] {
  const { read } = core.store;
  const catalog = ({ requester: { links, sandbox } }: RouteContext): object =>
    ardCatalog(core.keys, services, {
      links,
      sandboxId: sandbox.id,
      publicOrigin: sandbox.id === DEFAULT_SANDBOX ? publicOrigin : undefined,
    });
  return [
    documentRoute('/.well-known/jwks.json', () => publishedJwks(read)),
    documentRoute('/.well-known/spiffe-bundle.json', () => publishedBundle(read)),
    documentRoute('/.well-known/spiffe-svid.json', () => core.keys.badge()),
    documentRoute('/test-vectors.json', testVectorsDocument),
    documentRoute('/api/scorecard', async () => {
      const scorecard = await latestScorecard(read);
      if (scorecard) return scorecard;
      throw new Refusal('not_found', 'This server has not been audited yet.', {
        hint: 'The operator runs "fareground audit", or the button on the Trust page.',
      });
    }),
    // For a page, which should not have to provoke a 404 to find out.
    documentRoute('/api/scorecards', async () => ({ scorecards: [await latestScorecard(read)].filter(Boolean) })),
    documentRoute('/.well-known/ard.json', catalog),
    documentRoute('/.well-known/ai-catalog.json', catalog),
    documentRoute('/.well-known/dns-aid-jwks.json', async () => ({
      keys: (await publicKeysFor(read, 'dns')).map((key) => ({ ...key, alg: 'ES256', use: 'sig' })),
    })),
  ];
}
