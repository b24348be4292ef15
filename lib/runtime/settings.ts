import { isIP } from 'node:net';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { LIMITS } from '@/lib/base/limits';
import { quoted } from '@/lib/base/refusal';
import { StartupError } from '@/lib/base/startup-error';
import type { AssistantModel } from '@/lib/control/action';
import type { StoreLocation } from '@/lib/db/store';
import { credential, findModel, modelUrl, type Variables } from '@/lib/models/model';
import { readTuning } from '@/lib/models/tuning';
import type { StripeSettings } from '@/lib/payments/rails/stripe';

export type Environment = Record<string, string | undefined>;

export interface Flags {
  port?: string;
  host?: string;
  dataDir?: string;
  publicUrl?: string;
}

export interface Settings {
  port: number;
  host: string;
  dataDir: string;
  database: StoreLocation;
  secret: string | undefined;
  operatorKey: string | undefined;
  publicOrigin: string | undefined;
  allowedHosts: string[];
  allowedOrigins: string[];
  /** How many proxies in front of the server add to the forwarded headers. */
  trustedProxies: number;
  rateLimit: number;
  guests: boolean;
  /** Whether API calls go round the router of Next.js. */
  directRoutes: boolean;
  allowLoopbackSigners: boolean;
  /** Undefined on the simulation rail. */
  stripe: StripeSettings | undefined;
  /** Undefined when the assistant is only scripted. */
  model: AssistantModel | undefined;
}

const SHORTEST_SECRET = 8;

/** The only reader of the environment. */
export const processEnvironment = (): Environment => process.env;

function wrong(name: string, value: string, expected: string): StartupError {
  return new StartupError(`${name} is ${quoted(value)}, but it must be ${expected}.`);
}

function wholeNumber(name: string, value: string, max: number): number {
  if (!/^\d+$/.test(value) || Number(value) > max) throw wrong(name, value, `a whole number from 0 to ${max}`);
  return Number(value);
}

function onOrOff(name: string, value: string): boolean {
  if (/^(1|on|true|yes)$/i.test(value)) return true;
  if (/^(0|off|false|no)$/i.test(value)) return false;
  throw wrong(name, value, 'on or off');
}

function origin(name: string, value: string): string {
  const url = URL.parse(value);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw wrong(name, value, 'an http or https address with no path, such as https://fares.example.com');
  }
  return url.origin;
}

function hostName(name: string, value: string): string {
  const url = URL.parse(`http://${isIP(value) === 6 ? `[${value}]` : value}`);
  if (!url || url.href !== `${url.origin}/`)
    throw wrong(name, value, 'a list of host names, such as fares.internal,192.0.2.7');
  return url.hostname;
}

function secret(name: string, value: string | undefined): string | undefined {
  if (value !== undefined && (value.length < SHORTEST_SECRET || /\s/.test(value))) {
    throw new StartupError(
      `${name} must have at least ${SHORTEST_SECRET} characters and no spaces. Leave it unset to have one generated.`,
    );
  }
  return value;
}

export const databaseFile = (dataDir: string): string => join(dataDir, 'fareground.db');

function database(url: string | undefined, dataDir: string): StoreLocation {
  if (url === undefined) return { provider: 'sqlite', file: databaseFile(dataDir) };
  if (/^postgres(ql)?:\/\//.test(url) && URL.canParse(url)) return { provider: 'postgresql', url };
  if (/^file:./.test(url)) return { provider: 'sqlite', file: resolve(url.replace(/^file:(\/\/)?/, '')) };
  // The value isn't shown, because it may hold a password.
  throw new StartupError(
    'FAREGROUND_DATABASE_URL must be a postgresql:// URL or a file: path. Leave it unset for SQLite in the data folder.',
  );
}

function stripe(get: Variables): StripeSettings | undefined {
  const rail = get('FAREGROUND_RAIL') ?? 'explicit-simulation-payment';
  if (rail === 'explicit-simulation-payment') return undefined;
  if (rail !== 'stripe-test') throw wrong('FAREGROUND_RAIL', rail, 'explicit-simulation-payment or stripe-test');
  const secretKey = get('STRIPE_SECRET_KEY') ?? '';
  if (!/^[sr]k_test_/.test(secretKey)) {
    const problem = /^\w+_live_/.test(secretKey)
      ? 'is a live key, and Fareground never moves real money'
      : secretKey
        ? 'is not a secret test key'
        : 'is not set';
    throw new StartupError(`STRIPE_SECRET_KEY ${problem}. The rail stripe-test needs a key that begins with sk_test_.`);
  }
  const apiBase = get('STRIPE_API_BASE');
  return {
    secretKey,
    apiBase: apiBase && origin('STRIPE_API_BASE', apiBase),
    paymentMethod: get('FAREGROUND_STRIPE_PAYMENT_METHOD') ?? 'pm_card_visa',
  };
}

/** A variable that is blank counts as unset. */
export const variablesOf =
  (environment: Environment): Variables =>
  (name) =>
    environment[name]?.trim() || undefined;

function model(get: Variables): AssistantModel | undefined {
  const [url, name] = [get('FAREGROUND_MODEL_URL'), get('FAREGROUND_MODEL')];
  const key = credential('FAREGROUND_MODEL_KEY', get);
  if ((url ?? name ?? key) === undefined) return undefined;
  if (url === undefined && name === undefined)
    throw new StartupError('FAREGROUND_MODEL_URL is not set, and FAREGROUND_MODEL_KEY is the key for it.');
  if (name === undefined) throw new StartupError('FAREGROUND_MODEL is not set, and FAREGROUND_MODEL_URL needs it.');
  const guestSteps = get('FAREGROUND_MODEL_GUEST_STEPS') ?? '0';
  return {
    ...findModel(name, url === undefined ? undefined : { url: modelUrl('FAREGROUND_MODEL_URL', url), key }, get),
    ...readTuning({}, get, { maxOutputTokens: LIMITS.modelOutputTokens, retries: 2 }),
    agents: get('FAREGROUND_MODEL_AGENTS')?.match(/[^\s,]+/g) ?? undefined,
    guestSteps: wholeNumber('FAREGROUND_MODEL_GUEST_STEPS', guestSteps, 1_000_000),
  };
}

/** Ends start-up when FAREGROUND_MODEL_AGENTS has a name that is not `known`. */
export function checkModelAgents({ model }: Settings, known: string[]): void {
  const unknown = model?.agents?.find((name) => !known.includes(name));
  if (unknown) throw wrong('A name in FAREGROUND_MODEL_AGENTS', unknown, `one of ${known.join(', ')}`);
}

/** The platform's secret, and the agent token to call with when the relay is not to issue its own. */
export function readRelayCredentials(environment: Environment): Record<'secret' | 'token', string | undefined> {
  const get = (name: string): string | undefined => credential(name, variablesOf(environment));
  return { secret: get('FAREGROUND_RELAY_SECRET'), token: get('FAREGROUND_RELAY_TOKEN') };
}

/** What `fareground test` gives an agent, and a host gives `fareground mcp`. */
export function readAgentSettings(environment: Environment): Record<'url' | 'token', string | undefined> {
  const token = environment.FAREGROUND_TOKEN?.trim().replace(/^Bearer\s+/i, '') || undefined;
  return { url: environment.FAREGROUND_URL?.trim() || undefined, token: credential('FAREGROUND_TOKEN', () => token) };
}

/** Where a command finds the operator key. It reads no other setting, since those are the server's. */
export function readAccess({ dataDir }: Flags, environment: Environment): Pick<Settings, 'dataDir' | 'operatorKey'> {
  const get = variablesOf(environment);
  return {
    dataDir: resolve(dataDir ?? get('FAREGROUND_DATA_DIR') ?? envPaths('fareground', { suffix: '' }).data),
    operatorKey: secret('FAREGROUND_OPERATOR_KEY', get('FAREGROUND_OPERATOR_KEY')),
  };
}

/** A flag comes before its variable, and that before the default. Throws a `StartupError` that names a bad setting. */
export function readSettings(flags: Flags, environment: Environment): Settings {
  const get = variablesOf(environment);
  const list = (name: string): string[] =>
    get(name)
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? [];
  const { dataDir, operatorKey } = readAccess(flags, environment);
  const publicUrl = flags.publicUrl ?? get('FAREGROUND_PUBLIC_URL');
  const proxies = get('FAREGROUND_TRUST_PROXY') ?? '0';

  return {
    port: wholeNumber(flags.port === undefined ? 'PORT' : '--port', flags.port ?? get('PORT') ?? '3000', 65_535),
    host: flags.host ?? get('FAREGROUND_HOST') ?? '127.0.0.1',
    dataDir,
    database: database(get('FAREGROUND_DATABASE_URL'), dataDir),
    secret: secret('FAREGROUND_SECRET', get('FAREGROUND_SECRET')),
    operatorKey,
    publicOrigin:
      publicUrl === undefined
        ? undefined
        : origin(flags.publicUrl === undefined ? 'FAREGROUND_PUBLIC_URL' : '--public-url', publicUrl),
    allowedHosts: list('FAREGROUND_ALLOWED_HOSTS').map((value) => hostName('FAREGROUND_ALLOWED_HOSTS', value)),
    allowedOrigins: list('FAREGROUND_ALLOWED_ORIGINS').map((value) => origin('FAREGROUND_ALLOWED_ORIGINS', value)),
    trustedProxies: /^\d$/.test(proxies) ? Number(proxies) : Number(onOrOff('FAREGROUND_TRUST_PROXY', proxies)),
    rateLimit: wholeNumber('FAREGROUND_RATE_LIMIT', get('FAREGROUND_RATE_LIMIT') ?? '200', 1_000_000),
    guests: onOrOff('FAREGROUND_GUESTS', get('FAREGROUND_GUESTS') ?? 'on'),
    directRoutes: onOrOff('FAREGROUND_DIRECT_ROUTES', get('FAREGROUND_DIRECT_ROUTES') ?? 'on'),
    allowLoopbackSigners: onOrOff(
      'FAREGROUND_ALLOW_LOOPBACK_SIGNERS',
      get('FAREGROUND_ALLOW_LOOPBACK_SIGNERS') ?? 'off',
    ),
    stripe: stripe(get),
    model: model(get),
  };
}
