// Nothing here reads the locale or the time zone, so the server and every browser write the same text.

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
/** A compact JWS, or a consent token. */
const TOKEN = /\beyJ[\w-]+\.[\w-]+\.[\w-]+|\bcns_\w+\.[\da-f]{16,}/g;

/** The date as an ISO text spells it, in its own offset: "4 Jan 2027". */
export function formatDate(iso: string): string {
  return `${Number(iso.slice(8, 10))} ${MONTHS[Number(iso.slice(5, 7)) - 1]} ${iso.slice(0, 4)}`;
}

/** "Mon 4 Jan", from YYYY-MM-DD. */
export function formatWeekday(date: string): string {
  return `${WEEKDAYS[new Date(date).getUTCDay()]} ${formatDate(date).slice(0, -5)}`;
}

/** "4 Jan 2027, 09:00:00 UTC", from one of the server's timestamps. */
export function formatInstant(iso: string): string {
  return `${formatDate(iso)}, ${iso.slice(11, 19)} UTC`;
}

/** "6 Jan 2027, 09:15 local time": an instant by the clock of a timestamp that has an airport's offset. */
export function formatLocal(instant: string, there = instant): string {
  const offset = Date.parse(`${there.slice(0, 19)}Z`) - Date.parse(there);
  const local = new Date(Date.parse(instant) + offset).toISOString();
  return `${formatDate(local)}, ${local.slice(11, 16)} local time`;
}

/** The two largest units: "3 d 4 h", "2 h 25 min", "45 min". */
export function formatMinutes(minutes: number): string {
  const hours = Math.floor(minutes / 60);
  const [large, small] =
    hours >= 48 ? [`${Math.floor(hours / 24)} d`, `${hours % 24} h`] : [`${hours} h`, `${minutes % 60} min`];
  return hours === 0 ? small : small.startsWith('0') ? large : `${large} ${small}`;
}

/** "9:58" within the last hour, and coarser before it. */
export function formatSeconds(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  return minutes >= 60 ? formatMinutes(minutes) : `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? one : many}`;
}

/** "Requires action", from requires_action. */
export const asTitle = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');

export function shortHash(hash: string): string {
  return hash.slice(0, 8);
}

export function prettyJson(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** These pages go on projectors, so no whole token is ever drawn. */
export function maskTokens(text: string): string {
  return text.replace(TOKEN, (token) => `${token.slice(0, 6)}••••••••${token.slice(-4)}`);
}
