import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { createAgentKeys } from '@/lib/authority/agent-keys';
import type { Resolver } from '@/lib/authority/guarded-fetch';
import { createIdentify } from '@/lib/authority/identify';
import { type Clock, systemClock } from '@/lib/base/clock';
import { type IdSource, randomId } from '@/lib/base/ids';
import type { OwnerSignIn } from '@/lib/control/principal';
import { controlRoutes } from '@/lib/control/routes';
import { openVault } from '@/lib/crypto/vault';
import { openStore } from '@/lib/db/store';
import { listSuite, openSuites } from '@/lib/draws/suites';
import { createDemonstrator } from '@/lib/drivers/demonstration';
import { duffelRoutes } from '@/lib/duffel/routes';
import { createFaults } from '@/lib/faults/call-faults';
import { createLateCalls } from '@/lib/faults/late-calls';
import { withRailFaults } from '@/lib/faults/rail-faults';
import type { Kernel } from '@/lib/kernel/invocation';
import { agentNames } from '@/lib/kernel/operation';
import type { Core } from '@/lib/ledger/append';
import { Keyring } from '@/lib/ledger/keyring';
import type { Rail } from '@/lib/payments/rails/rail';
import { simulationRail } from '@/lib/payments/rails/simulation';
import type { Commerce, SellingAgent } from '@/lib/payments/seller';
import { documentRoute } from '@/lib/protocols/http/respond';
import { fromWebRequest, speaking } from '@/lib/protocols/http/route';
import { oauthRoutes } from '@/lib/protocols/oauth/routes';
import { ledgerRoutes } from '@/lib/protocols/rest/ledger-routes';
import { resourceRoutes } from '@/lib/protocols/rest/operation-endpoint';
import { ucpRoutes } from '@/lib/protocols/ucp/routes';
import { createServices, SELLERS } from '@/lib/registry/services';
import type { Answerer } from '@/lib/runs/answer';
import { personService } from '@/lib/runs/person-agent';
import { createScript } from '@/lib/runs/script';
import { ensureDefaultSandbox } from '@/lib/sandbox/sandboxes';
import { scenarioJsonSchema } from '@/lib/scenarios/schema';
import { storeRoutes } from '@/lib/store/routes';
import { createTraffic } from '@/lib/traffic/traffic';
import { agentRoutes } from './http/agent-routes';
import { currentRoutes } from './http/current-run';
import { documentRoutes } from './http/document-routes';
import { isOwnOrigin } from './http/origins';
import { createOwnerOf, type OwnerOf } from './http/owners';
import { createRouteTable, type RouteTable } from './http/route-table';
import { type ApiHandler, type Connections, createApiHandler, type WebHandler } from './http/router';
import { trustRoutes } from './http/trust-routes';
import { type CountingMonitor, terminalMonitor } from './monitor';
import { createPages, type Pages } from './pages';
import { rescaleAmounts } from './rescale';
import type { Secrets } from './secrets';
import { auditSelf } from './self-audit';
import { createSessions, type Sessions } from './sessions';
import { checkModelAgents, type Settings } from './settings';

export interface Runtime {
  settings: Settings;
  kernel: Kernel;
  commerce: Commerce;
  sessions: Sessions;
  pages: Pages;
  api: WebHandler;
  /** The same, for the launcher, which makes no `Request`. */
  directApi: ApiHandler;
  routeTable: RouteTable;
  ownerOf: OwnerOf;
  connections: Connections;
  /** Ends the calls that are only waiting, so that they don't hold up a stop. */
  endWaits(): void;
  close(): Promise<void>;
}

export interface RuntimeParts {
  /** A model that plays the person of each run. */
  answerer?: Answerer | undefined;
  /** The package's folder. */
  root: string;
  settings: Settings;
  secrets: Secrets;
  clock?: Clock;
  newId?: IdSource;
  rail?: Rail;
  sellers?: readonly SellingAgent[];
  resolve?: Resolver;
  monitor?: CountingMonitor;
}

async function openCore({
  root,
  settings,
  secrets,
  clock = systemClock,
  newId = randomId,
}: RuntimeParts): Promise<Core> {
  const store = await openStore(settings.database, join(root, 'prisma', 'migrations'), clock);
  const vault = openVault(secrets.secret);
  const trustDomain = settings.publicOrigin ? new URL(settings.publicOrigin).hostname : 'fareground.localhost';
  try {
    return {
      store,
      vault,
      clock,
      newId,
      keys: await Keyring.open({ store, vault, clock, instanceId: newId('inst'), trustDomain }),
    };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Stripe's SDK is loaded only for those who use it. */
async function openRail({ stripe }: Settings): Promise<Rail> {
  return stripe ? (await import('@/lib/payments/rails/stripe')).stripeRail(stripe) : simulationRail;
}

/** Wires the whole server but for its socket and its pages. */
export async function createRuntime(parts: RuntimeParts): Promise<Runtime> {
  const { settings, secrets, sellers = SELLERS, monitor = terminalMonitor() } = parts;
  const core = await openCore(parts);
  const rail = parts.rail ?? (await openRail(settings));
  const commerce = { rail: withRailFaults(core, rail), sellers };
  const services = createServices(commerce.rail, sellers);
  checkModelAgents(settings, agentNames(services));
  await rescaleAmounts(core);
  await ensureDefaultSandbox(core);

  const fetchPolicy = { allowLoopback: settings.allowLoopbackSigners, resolve: parts.resolve };
  const agentKeys = createAgentKeys(fetchPolicy, core.clock);
  const stopping = new AbortController();
  // Every waiting call listens to it.
  setMaxListeners(0, stopping.signal);
  const kernel: Kernel = {
    ...core,
    identify: createIdentify(core, agentKeys),
    faults: createFaults(
      core,
      createLateCalls(() => kernel, services),
    ),
    script: createScript(core, commerce),
    monitor,
    stopping: stopping.signal,
  };
  const sessions = createSessions(core, settings.publicOrigin);
  const signIn: OwnerSignIn = {
    operatorKey: secrets.operatorKey,
    personOf: sessions.personOf,
    isOwnOrigin: (origin, headers) => isOwnOrigin(settings, origin, headers),
  };
  const traffic = createTraffic();
  const suites = openSuites(parts.root, services);
  const connections: Connections = new Map();
  const audit = (origin: string): Promise<string> => auditSelf(api, connections, origin, secrets.operatorKey);
  const { interruptAll, ...demonstrators } = createDemonstrator(kernel, commerce, parts.root, settings.model);
  const person = personService(core, commerce, parts.answerer);
  const ofAgents = [
    ...agentRoutes(kernel, services, sellers, person),
    ...speaking('ucp', ucpRoutes(kernel, services, sellers, fetchPolicy)),
    ...speaking('duffel', duffelRoutes(kernel, services, commerce)),
    ...speaking('rest', resourceRoutes(kernel, services)),
  ];
  const routes = [
    ...ofAgents,
    ...currentRoutes(kernel, ofAgents, [...services, person]),
    ...speaking('web', storeRoutes(kernel, services)),
    ...documentRoutes(core, services, sellers, rail),
    ...trustRoutes(core, services, settings.publicOrigin),
    ...ledgerRoutes(kernel),
    ...speaking('oauth', oauthRoutes(core)),
    documentRoute('/scenario.schema.json', scenarioJsonSchema),
    documentRoute('/api/scenarios', ({ request }) =>
      listSuite(suites, request.url.searchParams.get('suite') ?? 'core'),
    ),
    ...controlRoutes(
      {
        core: kernel,
        services,
        commerce,
        ...demonstrators,
        fetchPolicy,
        traffic,
        suites,
        answerer: parts.answerer,
        overLimitCounts: monitor.overLimitCounts,
        audit,
        model: settings.model,
      },
      signIn,
    ),
  ];

  const routeTable = createRouteTable(routes);
  const directApi = createApiHandler(kernel, settings, routeTable, { connections, traffic });
  const api: WebHandler = (request) => directApi(fromWebRequest(request));

  return {
    settings,
    kernel,
    commerce,
    sessions,
    pages: createPages(core, { rail, sessions, guestsAllowed: settings.guests }),
    api,
    directApi,
    routeTable,
    ownerOf: createOwnerOf(core.store.read, sessions, secrets.operatorKey),
    connections,
    endWaits: () => stopping.abort(),
    close: () => interruptAll().then(() => core.store.close()),
  };
}
