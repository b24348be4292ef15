import { createHash } from 'node:crypto';
import { domainToASCII } from 'node:url';
import { z } from 'zod';
import { addSeconds, epochSeconds } from '@/lib/base/clock';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { linksFor } from '@/lib/base/links';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { canonicalJson } from '@/lib/crypto/canonical';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { signJws } from '@/lib/crypto/signing-key';
import type { Service } from '@/lib/kernel/operation';
import type { Core } from '@/lib/ledger/append';
import { agentName, domainOf, keyHostOf, portOf, tlsaName } from './dns-names';
import { pinnedCard } from './signed-card';

const SIGNATURE_SECONDS = 90 * 86_400;
const ALPN = 'a2a';
/** DNS-AID's parameters have no registered names yet, so a zone file gives them by number. */
const KEY = { cap: 'key65400', capSha256: 'key65401', sig: 'key65405' };

const dnsRecord = z.object({
  name: z.string().describe('Absolute, with no final dot.'),
  type: z.enum(['SVCB', 'TXT', 'CNAME', 'TLSA']),
  data: z.string().describe('As a zone file has it.'),
});

export type DnsRecord = z.output<typeof dnsRecord>;

export const dnsRecordSet = z.object({
  domain: z.string(),
  expires_at: z.iso.datetime().describe('When the signatures in the records run out.'),
  tlsa_name: z
    .string()
    .describe("Where the TLSA record goes. The server never sees the certificate, so it can't make that one."),
  records: z.array(dnsRecord),
});

export type DnsRecordSet = z.output<typeof dnsRecordSet>;

const digest = (text: string): string => createHash('sha256').update(text).digest('base64url');

function publicDomain(origin: string, wanted: string): URL {
  const name = domainToASCII(wanted).replace(/\.$/, '');
  const domain = domainOf(origin);
  if (domain?.hostname === name) return domain;
  if (!/^[a-z\d.-]+$/.test(name) || !URL.canParse(`https://${name}`) || !domainOf(`https://${name}`)) {
    throw invalidRequest(
      `domain ${quoted(wanted)} is not a public domain name.`,
      'Give the name alone, such as travel.example.com.',
    );
  }
  throw new Refusal(
    'state_conflict',
    `This server's public URL is ${origin}, so records for ${name} would pin cards that it does not serve there.`,
    { hint: `Start it with --public-url https://${name}, or set FAREGROUND_PUBLIC_URL.` },
  );
}

/** A TXT string holds 255 bytes, and the public client reads only the first, so none ends in the middle of an agent. */
function indexOf(services: readonly Service[]): string {
  const index = `agents=${services.map(({ id }) => `${id}:${ALPN}`).join(',')}`;
  return [...index.matchAll(/.{1,255}(?=,|$)/g)].map(([text]) => `"${text}"`).join(' ');
}

/** The DNS-AID records of the default sandbox's agents, as they are served at `origin`. */
export async function dnsRecords(
  { keys, clock }: Core,
  services: readonly Service[],
  origin: string,
  wanted: string,
): Promise<DnsRecordSet> {
  const domain = publicDomain(origin, wanted);
  // Another instance may have rotated the keys, and these records outlive the minute until this one notices.
  await keys.refresh();
  const [target, port, now] = [domain.hostname, portOf(domain), clock()];
  const expiresAt = addSeconds(now, SIGNATURE_SECONDS);

  const agentRecord = (service: Service): DnsRecord => {
    const name = agentName(domain, service.id);
    const card = pinnedCard(keys, service, linksFor(origin, DEFAULT_SANDBOX));
    const pin = { cap: card.url, 'cap-sha256': digest(card.text) };
    const sig = signJws(keys.key('dns'), JWS_TYPE.plain, {
      fqdn: name,
      target,
      port,
      alpn: ALPN,
      iat: epochSeconds(now),
      exp: epochSeconds(expiresAt),
      svcb: digest(`svcb1:${canonicalJson(pin)}`),
    });
    const custom = `${KEY.cap}="${pin.cap}" ${KEY.capSha256}="${pin['cap-sha256']}" ${KEY.sig}="${sig}"`;
    return { name, type: 'SVCB', data: `1 ${target}. mandatory=alpn,port alpn=${ALPN} port=${port} ${custom}` };
  };

  return {
    domain: target,
    expires_at: expiresAt.toISOString(),
    tlsa_name: tlsaName(domain),
    records: [
      ...services.map(agentRecord),
      { name: `_index._agents.${target}`, type: 'TXT', data: indexOf(services) },
      { name: keyHostOf(target), type: 'CNAME', data: `${target}.` },
    ],
  };
}
