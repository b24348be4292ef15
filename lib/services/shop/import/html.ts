import { compile } from 'html-to-text';

const BLOCKS = ['p', 'div', 'ul', 'ol', 'li', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'tr', 'td', 'th'];
const INLINES = ['a', 'b', 'i', 'u', 'em', 'strong', 'span', 'img', 'meta'];
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', '#39': "'" };

const tagOf = (names: string[]): RegExp => new RegExp(`</?(?:${names.join('|')})(?: [\\w-]+="[^"<>]*")* ?/?>`, 'g');
const [BREAKING_TAG, INLINE_TAG] = [tagOf([...BLOCKS, 'br']), tagOf(INLINES)];
const ENTITY = new RegExp(`&(${Object.keys(ENTITIES).join('|')});`, 'g');
const OTHER_ENTITY = new RegExp(`&(?! |(?:${Object.keys(ENTITIES).join('|')});)`);

const convert = compile({
  wordwrap: false,
  limits: { maxDepth: 100 },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
    ...['img', 'script', 'style'].map((selector) => ({ selector, format: 'skip' })),
    ...BLOCKS.map((selector) => ({ selector, format: 'block' })),
  ],
});

const asLines = (text: string): string =>
  text.replace(/\s{2,}|[^\S \n]/g, (gap) => (gap.includes('\n') ? '\n' : ' ')).trim();

/** The words of any HTML, with a line for each paragraph, item or cell. */
export const parsedText = (html: string): string => asLines(convert(html));

/**
 * The same for the few tags that a shop's editor writes, and nothing for anything else. Parsing is otherwise half the
 * time that a large export takes to load.
 */
export function strippedText(html: string): string | undefined {
  const text = html
    .replace(/[\t\n\r]/g, ' ')
    .replace(BREAKING_TAG, '\n')
    .replace(INLINE_TAG, '');
  if (text.includes('<') || OTHER_ENTITY.test(text)) return undefined;
  return asLines(text.replace(ENTITY, (whole, name: string) => ENTITIES[name] ?? whole));
}

export const textOfHtml = (html: string): string => strippedText(html) ?? parsedText(html);
