import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import type { Service } from '@/lib/kernel/operation';
import type { Core } from '@/lib/ledger/core';
import { publicKeysFor, publishedBundle, publishedJwks } from '@/lib/ledger/published-keys';
import { documentRoute } from '@/lib/protocols/http/respond';
import type { Exchange, Route } from '@/lib/protocols/http/route';
import { ardCatalog } from '@/lib/trust/catalog';

export function trustRoutes(core: Core, services: readonly Service[], publicOrigin: string | undefined): Route[] {
  const { read } = core.store;
  const catalog = ({ visit: { links, sandbox } }: Exchange): object =>
    ardCatalog(core.keys, services, {
      links,
      sandboxId: sandbox.id,
      publicOrigin: sandbox.id === DEFAULT_SANDBOX ? publicOrigin : undefined,
    });
  return [
    documentRoute('/.well-known/jwks.json', () => publishedJwks(read)),
    documentRoute('/.well-known/spiffe-bundle.json', () => publishedBundle(read)),
    documentRoute('/.well-known/spiffe-svid.json', () => core.keys.badge()),
    documentRoute('/.well-known/ard.json', catalog),
    documentRoute('/.well-known/ai-catalog.json', catalog),
    documentRoute('/.well-known/dns-aid-jwks.json', async () => ({
      keys: (await publicKeysFor(read, 'dns')).map((key) => ({ ...key, alg: 'ES256', use: 'sig' })),
    })),
  ];
}
