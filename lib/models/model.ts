import { hideSecrets } from '@/lib/base/secrets';
import { StartupError } from '@/lib/base/startup-error';
import { COMPATIBLE } from './compatible';
import { PROVIDERS, type Provider, type ReasoningEffort } from './providers';

export interface Tuning {
  maxOutputTokens: number;
  temperature?: number | undefined;
  reasoningEffort?: ReasoningEffort | undefined;
  /** How many more times a step is tried after an outage. */
  retries: number;
}

export interface Model extends Tuning {
  provider: Provider;
  /** As the provider knows it. */
  name: string;
  url: string;
  /** A model on one's own machine often needs none. */
  key: string | undefined;
}

/** An address, and the key that was given for it. */
export interface Endpoint {
  url: string;
  key: string | undefined;
}

export type Variables = (name: string) => string | undefined;

/** Throws a `StartupError` that doesn't show the value, since it may hold a password. */
export function modelUrl(setting: string, value: string): string {
  const parsed = URL.parse(value);
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.href !== parsed.origin + parsed.pathname)
    throw new StartupError(`${setting} must be a plain http or https address, such as http://127.0.0.1:11434/v1.`);
  return parsed.href.replace(/(\/chat\/completions)?\/*$/, '');
}

/** Something that is sent as a bearer. It is never shown. */
export function credential(name: string, get: Variables): string | undefined {
  const value = get(name);
  if (value !== undefined && !/^[!-~]+$/.test(value))
    throw new StartupError(`${name} must be printable ASCII with no spaces.`);
  hideSecrets([value]);
  return value;
}

/** A provider's own address is spoken to in its own API, whose compatible one leaves things out. */
function atEndpoint(name: string, { url, key }: Endpoint): Omit<Model, keyof Tuning> {
  const own = Object.values(PROVIDERS).find(({ defaultUrl = '' }) => URL.parse(defaultUrl)?.host === new URL(url).host);
  return { provider: own ?? COMPATIBLE, name, url: own?.defaultUrl ?? url, key };
}

function atProvider(given: string, get: Variables, urlSetting: string): Omit<Model, keyof Tuning> {
  const [, prefix = '', name = ''] = /^([^/]+)\/(.+)$/.exec(given) ?? [];
  const provider = Object.hasOwn(PROVIDERS, prefix) ? PROVIDERS[prefix] : undefined;
  if (!provider) {
    const prefixes = Object.keys(PROVIDERS).map((known) => `${known}/`);
    throw new StartupError(
      `${urlSetting} is not set, and the model's name begins with none of ${prefixes.join(', ')}.`,
    );
  }
  const [keyVariable, urlVariable] = [provider.keyVariables, provider.urlVariables].map((names) => names.find(get));
  const url = urlVariable ? modelUrl(urlVariable, get(urlVariable) ?? '') : provider.defaultUrl;
  if (!url || !keyVariable)
    throw new StartupError(
      `${given} needs ${(url ? provider.keyVariables : provider.urlVariables)[0]}, which is not set.`,
    );
  return { provider, name, url: provider.baseUrl?.(url) ?? url, key: credential(keyVariable, get) };
}

/**
 * With an endpoint, the name goes whole to it. Without one, the name is `provider/name`, and that provider's usual variables
 * give the key and the address. Throws a `StartupError` that names what is missing.
 */
export function findModel(
  name: string,
  endpoint: Endpoint | undefined,
  get: Variables,
  urlSetting = 'FAREGROUND_MODEL_URL',
): Omit<Model, keyof Tuning> {
  return endpoint ? atEndpoint(name, endpoint) : atProvider(name, get, urlSetting);
}
