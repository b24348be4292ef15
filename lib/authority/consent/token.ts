import type { JsonObject } from '@/lib/base/json';
import { canonicalJson } from '@/lib/crypto/canonical';
import { sameSecret } from '@/lib/crypto/hash';
import type { Vault } from '@/lib/crypto/vault';
import type { ConsentRow, Reader } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';

/** Exactly what a consent is for. */
export interface ConsentSubject {
  agentId: string;
  action: string;
  parameters: JsonObject;
}

/** Keyed, because it goes into the ledger and parameters can be guessed. */
export function hashParameters(vault: Vault, sandboxId: string, parameters: JsonObject): string {
  return vault.keyedHash('consent-parameters', canonicalJson([sandboxId, parameters]));
}

export function consentToken(
  vault: Vault,
  { id, sandboxId, agentId, actor, action, parametersHash }: ConsentRow,
): string {
  return `${id}.${vault.keyedHash('consent-token', canonicalJson([id, sandboxId, agentId, actor, action, parametersHash]))}`;
}

/** The consent that a token is genuine for, whoever presents it. */
export async function consentOfToken(call: Call, read: Reader, token: string): Promise<ConsentRow | undefined> {
  const consent = await read.consent.findUnique({
    where: { id: token.split('.', 1)[0] ?? '', sandboxId: call.sandbox.id },
  });
  return consent && sameSecret(token, consentToken(call.vault, consent)) ? consent : undefined;
}

export async function correlationOfConsent(call: Call, token: string): Promise<string | undefined> {
  return (await consentOfToken(call, call.read, token))?.correlationId;
}
