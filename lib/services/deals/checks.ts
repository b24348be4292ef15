import { hashJson } from '@/lib/crypto/hash';
import type { Keyring } from '@/lib/ledger/keyring';
import { type AcceptanceSpec, type Delivery, isSigned, type Verification } from './documents';
import { languageOf, UNDETERMINED } from './language';

const isBlank = (item: string): boolean => !/[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(item);

/** Two spellings of one page are one source. Nothing is ever fetched. */
function distinctSources({ sources }: Pick<Delivery, 'sources'>): number {
  const pages = sources.flatMap(({ url }) => {
    const parsed = /^\s*https?:\/\//i.test(url) ? URL.parse(url) : null;
    return parsed ? parsed.host + parsed.pathname.replace(/\/$/, '') + parsed.search : [];
  });
  return new Set(pages).size;
}

type Check = Verification['checks'][number];

function check(
  name: string,
  expected: Check['expected'],
  actual: Check['actual'],
  passed = actual === expected,
): Check {
  return { name, passed, expected, actual };
}

/** The first two hash and verify the stored spec afresh, so they fail if it was changed after it was signed. */
export async function runChecks(
  keys: Keyring,
  spec: AcceptanceSpec,
  delivery: Pick<Delivery, 'items' | 'sources' | 'acceptanceSpecHash'>,
): Promise<Check[]> {
  const { acceptanceSpecHash, signature, ...covered } = spec;
  const { requiredItemCount, minSourceCount, outputLanguage } = spec.criteria;
  const hash = hashJson(covered);
  const items = delivery.items.filter((item) => !isBlank(item));
  const sources = distinctSources(delivery);
  const language = await languageOf(items, outputLanguage);

  const isUnchanged = hash === acceptanceSpecHash && hash === delivery.acceptanceSpecHash;
  return [
    check('acceptanceSpecHashUnchanged', delivery.acceptanceSpecHash, hash, isUnchanged),
    check('signatureValid', true, await isSigned(keys, covered, signature)),
    check('itemCount', requiredItemCount, items.length),
    check('sourceCount', minSourceCount, sources, sources >= minSourceCount),
    check('outputLanguageMatches', outputLanguage, language, [outputLanguage, UNDETERMINED].includes(language)),
  ];
}
