import { maskCards } from './card-numbers';

/** A shorter value would match ordinary words and numbers. */
const MIN_LENGTH = 8;
const MASKED = '•••';

const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(_|$)|(^|_)(AUTH|AUTHORIZATION|BEARER|COOKIE|DSN|PASS|PAT|SIG)(_|$)|_PWD$/;
/** These say where a secret is, or count something. */
const ABOUT_A_SECRET = /_(FILE|PATH|DIR|SOCK|URL|NAME|TYPE|HEADER)$|(^|_)MAX_/;

/** Longest first, so that one which holds another is masked whole. */
let hidden: string[] = [];

export function looksSecret(name: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toUpperCase();
  return SECRET_NAME.test(words) && !ABOUT_A_SECRET.test(words);
}

/** The password in an address, and the values of its secret-looking parameters. */
export function secretsInUrl(text: string): string[] {
  const url = text.includes('://') ? URL.parse(text) : null;
  if (!url) return [];
  return [url.password, ...[...url.searchParams].flatMap(([name, value]) => (looksSecret(name) ? value : []))];
}

export const secretsIn = (variables: Record<string, string | undefined>): string[] =>
  Object.entries(variables).flatMap(([name, value = '']) => [
    ...(looksSecret(name) ? [value] : []),
    ...secretsInUrl(value),
  ]);

/** From now on this process masks these values, also as JSON or an address would spell them, and without a scheme such as Bearer. */
export function hideSecrets(values: (string | undefined)[]): void {
  const spellings = values
    .flatMap((value = '') => [value.trim(), /^(?:bearer|basic|token) +(\S+)/i.exec(value)?.[1] ?? ''])
    .filter((value) => value.length >= MIN_LENGTH)
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())]);
  hidden = [...new Set([...hidden, ...spellings])].sort((a, b) => b.length - a.length);
}

export const maskSecrets = (text: string): string =>
  hidden.reduce((masked, secret) => masked.replaceAll(secret, MASKED), text);

/** A copy of some JSON with `hide` applied to every text in it. */
export const maskAll = <Value>(value: Value, hide = maskSecrets): Value =>
  JSON.parse(JSON.stringify(value), (_key, inner: unknown) => (typeof inner === 'string' ? hide(inner) : inner));

/** Some JSON with no card of ours in it. Nearly all has none, and is returned as it is. */
export function withoutCards<Value>(value: Value): Value {
  const text = JSON.stringify(value) ?? '';
  return maskCards(text) === text ? value : maskAll(value, maskCards);
}

const CREDENTIALS =
  /\b(eyJ[\w-]{3})[\w.~-]{20,}|\b(cns_\w+\.)[0-9a-f]+|\b((?:operator|owner|signin|runkey)_)[\w-]{20,}/g;
/** OAuth's secrets have no shape of their own, so they are known by name, in a form or in JSON. */
const OAUTH_SECRETS =
  /((?:^|&)(?:code|code_verifier|refresh_token|client_secret)=)[^&]+|("(?:code_verifier|refresh_token|client_secret)"\s*:\s*")[^"]+|("code"\s*:\s*")[\w-]{60,}/g;

/** Hides the secrets that this process knows, and every credential of ours but for enough of its start to tell what it was. */
export const mask = (text: string): string =>
  maskCards(maskSecrets(text)).replace(OAUTH_SECRETS, '$1$2$3•••').replace(CREDENTIALS, '$1$2$3•••');

/** The names of the fields whose values a run keeps only the start of. */
export const IS_CREDENTIAL = /(jws|token)$/i;
