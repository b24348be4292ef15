import { SaxesParser } from 'saxes';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import { type FeedRecord, textInTurns } from './records';
import { badFile, MAX_ROW_BYTES, tooLong } from './row';

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Google's own elements come first, so that g:id counts where Atom's id is there too. */
const asFields = (elements: FeedRecord[1]): FeedRecord[1] =>
  elements
    .toSorted(([a], [b]) => Number(b.includes(':')) - Number(a.includes(':')))
    .map(([name, text]) => [name === 'summary' ? 'description' : localName(name), text.trim()]);

/** The items of Google Merchant's RSS or Atom feed. An element inside a field, such as a shipping price, is only that field's text. */
export async function* xmlRecords(file: Buffer): AsyncIterable<FeedRecord> {
  const parser = new SaxesParser();
  const ready: FeedRecord[] = [];
  let item: { depth: number; elements: FeedRecord[1] } | undefined;
  let [depth, number, sinceItem, hasBegun] = [0, 0, 0, false];
  const addText = (text: string): void => {
    const field = item && depth > item.depth ? item.elements.at(-1) : undefined;
    if (field) field[1] += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name }) => {
    if (++depth > LIMITS.nesting) throw badFile(`Line ${parser.line}: the XML is nested over ${LIMITS.nesting} deep.`);
    if (!item && ['item', 'entry'].includes(localName(name))) item = { depth, elements: [] };
    else if (item && depth === item.depth + 1) item.elements.push([name, '']);
    else addText(' ');
  });
  parser.on('closetag', () => {
    if (item?.depth === depth) {
      ready.push([++number, asFields(item.elements)]);
      [item, sinceItem] = [undefined, 0];
    }
    depth -= 1;
  });

  function write(text: string | null): void {
    try {
      parser.write(text);
    } catch (error) {
      if (error instanceof Refusal || !(error instanceof Error)) throw error;
      const why = error.message.replace(/^[\d:]+ /, '').slice(0, 100);
      throw badFile(
        `Line ${parser.line}: the XML is not well formed: ${why}${/entity/.test(why) ? ' Write & in text as &amp;.' : ''}`,
      );
    }
  }
  for await (const text of textInTurns(file)) {
    sinceItem += text.length;
    if (sinceItem > MAX_ROW_BYTES) throw tooLong(`Item ${number + 1}`);
    // Feeds from templates often have an empty line before their declaration.
    write(hasBegun ? text : text.trimStart());
    hasBegun = true;
    yield* ready.splice(0);
  }
  write(null);
}
