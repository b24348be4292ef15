import type { Delivery } from '@/lib/runtime/page-types';

type Source = Delivery['sources'][number];

/** Bare, or as the target of a Markdown link. */
const WEB_ADDRESS = /\]\((https?:\/\/\S+)\)|\b(https?:\/\/[^\s<>"]+)/gi;
const TRIMMINGS = /^[\s,;:|"<>[\]•*–—-]+|[\s,;:|"<>[(–—-]+$/g;

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).filter((line) => line.trim());

/** Punctuation after an address is the line's, but for a bracket that the address opened. */
function withoutTail(url: string): string {
  const bare = url.replace(/[,;|.]+$/, '');
  return bare.includes('(') ? bare : bare.replace(/\)+$/, '');
}

function sourceIn(line: string): Source | undefined {
  const [found, second] = line.matchAll(WEB_ADDRESS);
  if (!found || second) return undefined;
  const url = found[1] ?? withoutTail(found[2] ?? '');
  return { name: line.replace(found[0], ' ').replace(/\s+/g, ' ').replace(TRIMMINGS, '') || url, url };
}

/** Takes a name and a web address from each line, in either order and however they are parted. */
export function readSources(text: string): { sources: Source[]; problem?: string } {
  const lines = linesOf(text);
  const unread = lines.find((line) => !sourceIn(line));
  return {
    sources: lines.flatMap((line) => sourceIn(line) ?? []),
    problem: unread && `“${unread.trim().slice(0, 60)}” must hold one address that begins with http:// or https://.`,
  };
}
