import { didWebOf } from '@/lib/base/links';
import type { PublicJwk } from '@/lib/crypto/suite';

/** The did:web document of the agent whose protocols are under `endpoint`. */
export function didDocument(endpoint: string, keys: PublicJwk[]): object {
  const id = didWebOf(endpoint);
  const methods = keys.map((key) => ({
    id: `${id}#${key.kid}`,
    type: 'JsonWebKey2020',
    controller: id,
    publicKeyJwk: key,
  }));
  return {
    '@context': ['https://www.w3.org/ns/did/v1', 'https://w3id.org/security/suites/jws-2020/v1'],
    id,
    verificationMethod: methods,
    assertionMethod: methods.map((method) => method.id),
    service: [
      { id: `${id}#card`, type: 'AgentCard', serviceEndpoint: `${endpoint}/.well-known/agent-card.json` },
      { id: `${id}#a2a`, type: 'A2A', serviceEndpoint: `${endpoint}/a2a` },
      { id: `${id}#mcp`, type: 'MCP', serviceEndpoint: `${endpoint}/mcp` },
    ],
  };
}
