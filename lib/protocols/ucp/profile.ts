import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type FetchPolicy, FetchRefused, guardedFetch } from '@/lib/authority/guarded-fetch';
import { tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { publicKeysFor } from '@/lib/ledger/published-keys';
import { AP2_CAPABILITIES, type Ap2Mode, CHECKOUT_CAPABILITY, PAYMENT_HANDLERS, UCP_VERSION } from './document';

export const PROFILE_SECONDS = 60;
const PROFILES_KEPT = 1000;

const published = (spec: string, schema: string): object => ({
  version: UCP_VERSION,
  spec: `https://ucp.dev/${UCP_VERSION}/specification/${spec}`,
  schema: `https://ucp.dev/${UCP_VERSION}/${schema}`,
});

export async function businessProfile(read: Reader, endpoint: string): Promise<object> {
  return {
    ucp: {
      version: UCP_VERSION,
      services: {
        'dev.ucp.shopping': [
          { ...published('overview', 'services/shopping/rest.openapi.json'), transport: 'rest', endpoint },
        ],
      },
      capabilities: {
        [CHECKOUT_CAPABILITY]: [published('shopping/checkout', 'schemas/shopping/checkout.json')],
        ...Object.fromEntries(
          Object.entries(AP2_CAPABILITIES).map(([name, { spec, schema }]) => [
            name,
            [
              {
                ...published(spec, schema),
                extends: CHECKOUT_CAPABILITY,
                config: { vp_formats_supported: { 'dc+sd-jwt': {} } },
              },
            ],
          ]),
        ),
      },
      payment_handlers: PAYMENT_HANDLERS,
    },
    keys: (await publicKeysFor(read, 'signing')).map((key) => ({ ...key, alg: 'ES256', use: 'sig' })),
  };
}

const platformProfile = z.object({
  ucp: z.object({
    version: z.string(),
    capabilities: z.record(z.string(), z.array(z.object({ version: z.string() }))).default({}),
  }),
});

/** The profile's keys are not read: only the owner can say who issues mandates. */
async function intersect(url: URL, policy: FetchPolicy): Promise<Ap2Mode> {
  const text = await guardedFetch(url, policy).catch((error: unknown) => {
    if (!(error instanceof FetchRefused)) throw error;
    throw new Refusal('profile_unreachable', `The profile could not be had from ${url.href}: ${error.message}.`);
  });
  const { ucp } = platformProfile.safeParse(tryParseJson(text)).data ?? {};
  if (!ucp) throw new Refusal('profile_malformed', `${url.href} is not JSON with ucp.version and ucp.capabilities.`);
  if (ucp.version !== UCP_VERSION)
    throw new Refusal(
      'version_unsupported',
      `The platform speaks UCP ${quoted(ucp.version)}, and this seller ${UCP_VERSION}.`,
    );
  const offers = (name: string): boolean =>
    ucp.capabilities[name]?.some(({ version }) => version === UCP_VERSION) ?? false;
  if (!offers(CHECKOUT_CAPABILITY))
    throw new Refusal(
      'capabilities_incompatible',
      `The platform does not offer ${CHECKOUT_CAPABILITY} ${UCP_VERSION}.`,
    );
  return Object.keys(AP2_CAPABILITIES).some(offers) ? 'required' : 'off';
}

/** Takes the `UCP-Agent` header. An agent on a laptop has nowhere to publish a profile, so it may be left out. */
export function createNegotiator(policy: FetchPolicy): (header: string | null) => Promise<Ap2Mode> {
  const agreed = new LRUCache<string, Ap2Mode>({ max: PROFILES_KEPT, ttl: PROFILE_SECONDS * 1000 });
  return async (header) => {
    if (header === null) return 'offered';
    const named = /(?:^|,)\s*profile="([^"\\]+)"/.exec(header)?.[1] ?? '';
    const url = named.length <= LIMITS.profileUrlLength ? URL.parse(named) : null;
    if (!url) {
      throw new Refusal(
        'invalid_profile_url',
        `UCP-Agent must be profile="<URL>", with a URL of at most ${LIMITS.profileUrlLength} characters.`,
      );
    }
    const known = agreed.get(url.href);
    if (known) return known;
    const mode = await intersect(url, policy);
    agreed.set(url.href, mode);
    return mode;
  };
}
