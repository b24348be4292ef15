import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { explaining } from '@/lib/base/startup-error';
import { keyHostOf } from '@/lib/trust/dns-names';
import type { DnsRecord, DnsRecordSet } from '@/lib/trust/dns-records';
import { callControl, type RemoteOptions } from './control-client';
import { UsageError } from './usage-error';

/** Short, because a resolver's copy is wrong from the moment a card changes. */
const TTL_SECONDS = 300;

interface DnsFlags extends RemoteOptions {
  domain: string;
  cert?: string;
}

/** Of a chain, the first: the server's own. */
function readCertificate(file: string): X509Certificate {
  const read = (): X509Certificate => new X509Certificate(readFileSync(file));
  return explaining(`Cannot read a PEM or DER certificate from ${file}`, read, UsageError);
}

/** Pins the key, not the certificate, so that a renewal which keeps the key needs no new record. */
function tlsaRecord({ domain, tlsa_name: name }: DnsRecordSet, certificate: X509Certificate): DnsRecord {
  if (!certificate.checkHost(domain))
    throw new UsageError(`That certificate is not for ${domain}. Give the one that your HTTPS proxy presents there.`);
  const keyHost = keyHostOf(domain);
  if (!certificate.checkHost(keyHost))
    console.error(`fareground: the certificate does not cover ${keyHost}, where buyers fetch the records' keys.`);
  const key = certificate.publicKey.export({ type: 'spki', format: 'der' });
  return { name, type: 'TLSA', data: `3 1 1 ${createHash('sha256').update(key).digest('hex')}` };
}

function zoneText({ domain, expires_at, tlsa_name, records }: DnsRecordSet): string {
  const hasTlsa = records.some(({ type }) => type === 'TLSA');
  return [
    `; DNS-AID records for ${domain}. Print them again before ${expires_at.slice(0, 10)},`,
    '; and after an upgrade, a key rotation or any other change to a card.',
    ...records.map(({ name, type, data }) => `${name}. ${TTL_SECONDS} IN ${type} ${data}`),
    ...(hasTlsa ? [] : [`; Add --cert FILE for the TLSA record at ${tlsa_name}.`]),
  ].join('\n');
}

export async function dns(flags: DnsFlags): Promise<void> {
  const certificate = flags.cert === undefined ? undefined : readCertificate(flags.cert);
  const set = await callControl(flags, 'POST /dns-records', { domain: flags.domain });
  if (certificate) set.records.push(tlsaRecord(set, certificate));
  console.log(flags.json ? JSON.stringify({ ...set, ttl: TTL_SECONDS }) : zoneText(set));
}
