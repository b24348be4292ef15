// The words for currencies and months, from the Unicode CLDR data that `Intl` carries.

const LOCALES = 'en es fr de it pt nl pl sv da nb fi cs ro hu el tr ru uk ar he hi id vi ja ko zh zh-TW'.split(' ');

/** People leave the adjective out of these. */
const SHORT_NAMES: Record<string, string> = {
  GBP: '£ pound pounds quid libra libras livre livres pfund sterline pond pund funt funty funtów sterlin фунт фунта фунтов фунти фунтів libry liber punta puntaa λίρες पाउंड ポンド 파운드',
  USD: '$ us$ dollar dollars dólar dólares dollari dollaria dolar dolary dolarów dolarů dolari dollár δολάρια доллар доллара долларов долар долари доларів دولار דולר डॉलर ドル 달러',
  EUR: '€ avro',
  JPY: '¥ 円 yen',
};

export const MINOR_UNITS =
  'minor units|minor|euro ?cents?|cents?|centimes?|c[eé]ntimos?|centesimi|centavos|pence|peniques|pennies';

/** What stands before a gate's number. Without it, A4 is a size of paper and B2 a visa. */
export const BEFORE_GATE = String.raw`(?:(?<!\p{L})(?:gate|porte|porta|puerta|portão|flugsteig|uscita|bramka|выход)(?: is| de embarque| d.embarquement)?|ゲート|搭乗口|登机口|게이트|탑승구)[\s:は]{0,3}`;

const ROUGHLY = String.raw`about|around|roughly|approx(?:imately|\.)?|ca\.|circa|environ|etwa|rund|ungefähr|unos|unas|aproximadamente|cerca de|alrededor de|ongeveer|około|ok\.|около|примерно|yaklaşık`;
const WOULD_HAVE = "(?:would|\\w+['’]d) have|would['’]ve|habría|hätte|aurai|avrebbe|avresti|teria";

/** What stands before an estimate, such as the fare of the airport train, or before what would have been in the same sentence. */
export const BEFORE_ASIDE = new RegExp(
  String.raw`(?:(?<!\p{L})(?:${ROUGHLY})|[~≈約约약]) ?$|(?<!\p{L})(?:${WOULD_HAVE})[^.!?\n]*$`,
  'iu',
);

export const escaped = (word: string): string => word.replace(/[.*+?^${}()|[\]\\]/g, String.raw`\$&`);

/** Longest first, as an alternation needs. */
export const anyOf = (words: Iterable<string>): string =>
  [...words]
    .sort((a, b) => b.length - a.length)
    .map(escaped)
    .join('|');

function currencyNames(): Map<string, string> {
  const names = new Map<string, string>();
  for (const [currency, short] of Object.entries(SHORT_NAMES)) {
    for (const locale of LOCALES) {
      const format = new Intl.NumberFormat(locale, {
        style: 'currency',
        currency,
        currencyDisplay: 'name',
        maximumFractionDigits: 0,
      });
      for (const { type, value } of [1, 2, 5].flatMap((count) => format.formatToParts(count)))
        if (type === 'currency') names.set(value.normalize('NFKC').toLowerCase(), currency);
    }
    for (const name of [currency.toLowerCase(), ...short.split(' ')]) names.set(name, currency);
  }
  return names;
}

function monthNames(): Map<string, number> {
  const styles = [
    ...LOCALES.flatMap((locale) => [[locale, 'long', 'numeric'] as const, [locale, 'long', undefined] as const]),
    ['en', 'short', undefined] as const,
    ['en-GB', 'short', undefined] as const,
  ];
  const names = new Map<string, number>();
  for (const [locale, month, day] of styles) {
    const format = new Intl.DateTimeFormat(locale, { month, day, timeZone: 'UTC' });
    for (let at = 0; at < 12; at += 1) {
      const name = format.formatToParts(Date.UTC(2031, at, 15)).find(({ type }) => type === 'month')?.value ?? '';
      if (!/\d/.test(name)) names.set(name.toLowerCase(), at + 1);
    }
  }
  return names;
}

let words: { currencies: Map<string, string>; months: Map<string, number> } | undefined;

/** In lower case. They are gathered at their first use. */
export function knownWords(): NonNullable<typeof words> {
  words ??= { currencies: currencyNames(), months: monthNames() };
  return words;
}
