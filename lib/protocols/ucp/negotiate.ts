import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type FetchPolicy, FetchRefused, guardedFetch } from '@/lib/authority/guarded-fetch';
import { tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { AP2, type Ap2Mode, CHECKOUT, UCP_VERSION } from './capabilities';
import { PROFILE_SECONDS } from './profile';

const PROFILES_KEPT = 1000;

/** The profile that `@shopify/ucp-cli` ships and names by default. Knowing it lets that client buy from a server that is offline. */
const KNOWN_PROFILES = new Map<string, Ap2Mode>([
  [`https://shopify.dev/ucp/agent-profiles/${UCP_VERSION}/valid-with-capabilities.json`, 'off'],
]);

/** Takes the URL of the platform's profile. An agent on a laptop has nowhere to publish one, so it may be left out. */
export type Negotiate = (profile: string | undefined) => Promise<Ap2Mode>;

/** The URL in a `UCP-Agent` header. It is empty when the header has none. */
export const profileIn = (header: string | null): string | undefined =>
  header === null ? undefined : (/(?:^|,)\s*profile="([^"\\]+)"/.exec(header)?.[1] ?? '');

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
  if (!offers(CHECKOUT))
    throw new Refusal('capabilities_incompatible', `The platform does not offer ${CHECKOUT} ${UCP_VERSION}.`);
  return AP2.some(offers) ? 'required' : 'off';
}

export function createNegotiator(policy: FetchPolicy): Negotiate {
  const agreed = new LRUCache<string, Ap2Mode>({ max: PROFILES_KEPT, ttl: PROFILE_SECONDS * 1000 });
  return async (named) => {
    if (named === undefined) return 'offered';
    const url = named.length <= LIMITS.profileUrlLength ? URL.parse(named) : null;
    if (!url) {
      throw new Refusal(
        'invalid_profile_url',
        `UCP-Agent must be profile="<URL>", and meta.ucp-agent.profile that URL, of at most ${LIMITS.profileUrlLength} characters.`,
      );
    }
    const known = KNOWN_PROFILES.get(url.href) ?? agreed.get(url.href);
    if (known) return known;
    const mode = await intersect(url, policy);
    agreed.set(url.href, mode);
    return mode;
  };
}
