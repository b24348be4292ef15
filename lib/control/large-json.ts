import { describeBytes } from '@/lib/base/bytes';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';

const [QUOTE, BACKSLASH, SPACE] = [0x22, 0x5c, 0x20];

export function checkScenarioSize(bytesBesideCatalog: number): void {
  if (bytesBesideCatalog <= LIMITS.bodyBytes) return;
  const message = `Apart from its catalog, the scenario is larger than the limit of ${describeBytes(LIMITS.bodyBytes)}.`;
  throw new Refusal('body_too_large', message, { overLimit: true });
}

/**
 * Refuses JSON that is large for any reason but one long text, without parsing it: parsed, `{}` takes twenty times the
 * room that it does here.
 */
export function checkOneLongText(json: Buffer): void {
  let [counted, longest] = [0, 0];
  for (let at = 0; at < json.length; at += 1) {
    if (json[at] === QUOTE) {
      const start = at;
      for (at += 1; at < json.length && json[at] !== QUOTE; at += 1) if (json[at] === BACKSLASH) at += 1;
      counted += at - start;
      longest = Math.max(longest, at - start);
    } else if ((json[at] ?? 0) > SPACE) counted += 1;
    checkScenarioSize(counted - longest);
  }
}
