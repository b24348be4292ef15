import { didWebOf, type Links } from '@/lib/base/links';
import { VERSION } from '@/lib/base/product';
import { sha256Hex } from '@/lib/crypto/hash';
import type { Service } from '@/lib/kernel/operation';
import type { Keyring } from '@/lib/ledger/keyring';
import { agentName, domainOf, tlsaName } from './dns-names';
import { pinnedCard } from './signed-card';

export interface CatalogPlace {
  links: Links;
  sandboxId: string;
  /** The origin that the operator publishes DNS records for, if this is its default sandbox. */
  publicOrigin: string | undefined;
}

/** Says where a buyer finds the evidence. Whether it holds is for the buyer's own resolver to say. */
function dnsEvidence(domain: URL, service: Service, card: { url: string; text: string }): object {
  return {
    trustSchema: { identifier: 'dns-aid', version: 'draft-mozleywilliams-dnsop-dnsaid-02' },
    attestations: [
      {
        type: 'DNS-AID-CapDigest',
        uri: card.url,
        mediaType: 'application/a2a-agent-card+json',
        digest: `sha256:${sha256Hex(card.text)}`,
      },
      {
        type: 'DNSSEC-SignedRecord',
        uri: `dns:${agentName(domain, service.id)}?type=SVCB`,
        mediaType: 'application/dns',
      },
      { type: 'DANE-TLSA', uri: `dns:${tlsaName(domain)}?type=TLSA`, mediaType: 'application/dns' },
    ],
  };
}

/** The ARD catalog of every agent. */
export function ardCatalog(
  keys: Keyring,
  services: readonly Service[],
  { links, sandboxId, publicOrigin }: CatalogPlace,
): object {
  const domain = domainOf(publicOrigin);
  const { hostname } = new URL(links.origin);
  const publisher = hostname.startsWith('[') || hostname === '127.0.0.1' ? 'localhost' : hostname.replaceAll('_', '-');

  const entries = services.map((service) => {
    const endpoint = links.agent(service.id);
    const url = `${endpoint}/.well-known/agent-card.json`;
    const evidence = domain && dnsEvidence(domain, service, pinnedCard(keys, service, links));
    return {
      identifier: `urn:air:${publisher}:${sandboxId}:${service.id}`,
      displayName: service.name,
      type: 'application/a2a-agent-card+json',
      url,
      description: service.description,
      tags: service.tags,
      capabilities: service.operations.map(({ name }) => name),
      representativeQueries: service.queries,
      version: VERSION,
      metadata: { mcpEndpoint: `${endpoint}/mcp`, simulated: true },
      trustManifest: { identity: didWebOf(endpoint), identityType: 'did', ...evidence },
    };
  });

  const identifier = didWebOf(links.base);
  return {
    specVersion: '1.0',
    host: {
      displayName: 'Fareground',
      identifier,
      documentationUrl: links.to('/llms.txt'),
      trustManifest: { identity: identifier, identityType: 'did' },
    },
    entries,
  };
}
