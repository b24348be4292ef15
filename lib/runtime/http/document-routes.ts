import { z } from 'zod';
import { sandboxTime } from '@/lib/base/clock';
import { VERSION } from '@/lib/base/product';
import { describeControlRoutes } from '@/lib/control/routes';
import { nameField } from '@/lib/kernel/input/fields';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Service } from '@/lib/kernel/operation';
import { jsonSchemaOf } from '@/lib/kernel/schemas';
import type { Core } from '@/lib/ledger/append';
import type { Rail } from '@/lib/payments/rails/rail';
import type { Seller } from '@/lib/payments/seller';
import { type AgentListing, listAgents } from '@/lib/protocols/documents/catalog';
import { llmsText } from '@/lib/protocols/documents/llms-text';
import { type DescribedRoute, openApiDocument } from '@/lib/protocols/documents/openapi';
import { reasonCodes } from '@/lib/protocols/documents/reason-codes';
import { queryOf } from '@/lib/protocols/http/body';
import { documentRoute } from '@/lib/protocols/http/respond';
import type { Route, RouteContext } from '@/lib/protocols/http/route';
import { ledgerQuery } from '@/lib/protocols/rest/ledger-routes';
import { describeUcpRoutes } from '@/lib/protocols/ucp/routes';
import { statusOf } from '@/lib/sandbox/status';
import { listSampleBookings } from '@/lib/services/checkin/sample-bookings';
import { type AirportSuggestion, suggestAirports } from '@/lib/services/flights/airports';

const AIRPORTS_SUGGESTED = 8;

const airportQuery = z.object({ q: nameField('Part of a code, a city or a name.', 64).default('') });

function describedRoutes(services: readonly Service[], sellers: readonly Seller[]): DescribedRoute[] {
  const get = (path: string, tag: string, summary: string, input?: z.ZodObject): DescribedRoute => ({
    method: 'GET',
    path,
    tag,
    summary,
    input: input && jsonSchemaOf(input),
  });
  return [
    get('/health', 'sandbox', 'Check that the server and its database are up'),
    get('/api/sandbox', 'sandbox', "Read the sandbox's clock and the head of its ledger"),
    get('/api/airports', 'flights', 'Suggest airports', airportQuery),
    get('/api/sample-bookings', 'checkin', 'List the sample bookings as they are after a reset'),
    get('/api/ledger', 'ledger', 'Read entries', ledgerQuery),
    get('/api/ledger/keys', 'ledger', 'Get every key that the ledger verifies against'),
    get('/api/ledger/checkpoint', 'ledger', 'Get the signed head'),
    get('/api/ledger/export', 'ledger', 'Download the whole ledger as JSON Lines'),
    get('/api/ledger/guide', 'ledger', 'Learn how to read and verify the ledger'),
    get('/.well-known/jwks.json', 'trust', 'Get the keys that tokens, quotes, receipts and cards verify against'),
    get('/.well-known/spiffe-bundle.json', 'trust', "Get the domain's keys, which badges verify against"),
    get('/.well-known/spiffe-svid.json', 'trust', "Get this instance's badge"),
    get('/.well-known/did.json', 'trust', "Get the flight seller's did:web document"),
    get('/.well-known/ard.json', 'trust', 'Get the ARD catalog of every agent'),
    get('/.well-known/ai-catalog.json', 'trust', 'Get the same catalog at its older address'),
    get('/.well-known/dns-aid-jwks.json', 'trust', 'Get the keys that the DNS records verify against'),
    get('/test-vectors.json', 'trust', 'List what the auditor tries, and what it expects'),
    get('/api/scorecard', 'trust', 'Get the latest signed scorecard'),
    get('/api/scorecards', 'trust', 'List the latest scorecard, or none before the first audit'),
    get('/api/scenarios', 'scenarios', 'List the built-in scenarios'),
    get('/scenario.schema.json', 'scenarios', 'Get the JSON Schema of a scenario file'),
    ...describeUcpRoutes(services, sellers),
    ...describeControlRoutes(),
  ];
}

/** The public documents that describe a sandbox, and `/health`, which is 503 unless the database reads and writes. */
export function documentRoutes(
  core: Core,
  services: readonly Service[],
  sellers: readonly Seller[],
  rail: Rail,
): Route[] {
  const now = ({ requester }: RouteContext): Date => sandboxTime(requester.sandbox, core.clock());
  const agents = (context: RouteContext): AgentListing[] => listAgents(services, now(context));

  const documents: Record<string, (context: RouteContext) => object | Promise<object>> = {
    // Finding the sandbox has already shown that the database can be read.
    async '/health'() {
      await core.store.checkWritable();
      return { status: 'ok', mode: rail.mode, rail: rail.name, version: VERSION, instance_id: core.keys.instanceId };
    },
    '/openapi.json': (context) =>
      openApiDocument(agents(context), describedRoutes(services, sellers), context.requester.links),
    '/reason-codes.json': reasonCodes,
    '/api/agents': (context) => ({ agents: agents(context) }),
    '/api/sample-bookings': () => ({ bookings: listSampleBookings() }),
    '/api/sandbox': ({ requester }) => statusOf(requester.sandbox, core.clock()),
    '/api/airports': ({ request }): { airports: AirportSuggestion[] } => {
      const { q } = parseInput(airportQuery, queryOf(request), { strict: false }).value;
      return {
        airports: suggestAirports(q, AIRPORTS_SUGGESTED).map(({ code, name, city, country, zone }) => ({
          code,
          name,
          city,
          country,
          zone,
        })),
      };
    },
  };

  return [
    ...Object.entries(documents).map(([path, make]) => documentRoute(path, make)),
    {
      method: 'GET',
      path: '/llms.txt',
      handle: (context) =>
        new Response(llmsText(agents(context), context.requester.links, now(context)), {
          headers: { 'content-type': 'text/plain; charset=utf-8' },
        }),
    },
  ];
}
