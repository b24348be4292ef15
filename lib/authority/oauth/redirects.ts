import { LIMITS } from '@/lib/base/limits';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
/** A browser acts on these itself, so none can be an app's own scheme. */
const BROWSER_SCHEMES = /^(javascript|vbscript|data|blob|file|filesystem|about|view-source|wss?|ftp|http):$/;

const isLoopback = (url: URL): boolean => url.protocol === 'http:' && LOOPBACK.test(url.hostname);

/** Why a person must not be sent there, or nothing when they may be. */
export function redirectProblem(uri: string): string | undefined {
  if (uri.length > LIMITS.redirectLength) return `is longer than the limit of ${LIMITS.redirectLength} characters`;
  const url = /^[\x21-\x7E]+$/.test(uri) ? URL.parse(uri) : null;
  if (!url) return 'is not an absolute URL';
  if (uri.includes('#') || url.username || url.password) return 'has a fragment or a user name';
  return BROWSER_SCHEMES.test(url.protocol) && !isLoopback(url)
    ? "must be HTTPS, HTTP on loopback, or an app's own scheme"
    : undefined;
}

/** Exactly as registered, but for the port on loopback, which a native app picks as it starts. */
export function isRegistered(uri: string, registered: readonly string[]): boolean {
  const withoutPort = (text: string): string =>
    isLoopback(new URL(text)) ? text.replace(/^(http:\/\/[^/?]+?):\d+(?=[/?]|$)/, '$1') : text;
  return redirectProblem(uri) === undefined && registered.some((known) => withoutPort(known) === withoutPort(uri));
}

/** Where the person will be sent, as they should read it. */
export function destinationOf(uri: string): string {
  const url = new URL(uri);
  if (isLoopback(url)) return `a program on your own computer (${url.host})`;
  return url.protocol === 'https:' ? url.host : `the app that opens ${url.protocol} links`;
}
