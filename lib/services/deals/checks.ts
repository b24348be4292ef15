import { hashJson } from '@/lib/crypto/hash';
import type { Keyring } from '@/lib/ledger/keyring';
import type { AcceptanceSpec, Delivery, Verification } from './documents';
import { languageOf, UNDETERMINED } from './language';
import { isSigned } from './signatures';

const isBlank = (item: string): boolean => !/[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(item);

/** Two spellings of one page are one source. Nothing is ever fetched. */
function distinctSources({ sources }: Pick<Delivery, 'sources'>): number {
  const pages = sources.flatMap(({ url }) => {
    const parsed = /^\s*https?:\/\//i.test(url) ? URL.parse(url) : null;
    return parsed ? parsed.host + parsed.pathname.replace(/\/$/, '') + parsed.search : [];
  });
  return new Set(pages).size;
}

/** The first two hash and verify the stored spec afresh, so they fail if it was changed after it was signed. */
export async function runChecks(
  keys: Keyring,
  spec: AcceptanceSpec,
  delivery: Pick<Delivery, 'items' | 'sources' | 'acceptanceSpecHash'>,
): Promise<Verification['checks']> {
  const { acceptanceSpecHash, signature, ...covered } = spec;
  const { requiredItemCount, minSourceCount, outputLanguage } = spec.criteria;
  const hash = hashJson(covered);
  const signatureValid = await isSigned(keys, covered, signature);
  const items = delivery.items.filter((item) => !isBlank(item));
  const sources = distinctSources(delivery);
  const language = await languageOf(items, outputLanguage);

  return [
    {
      name: 'acceptanceSpecHashUnchanged',
      passed: hash === acceptanceSpecHash && hash === delivery.acceptanceSpecHash,
      expected: delivery.acceptanceSpecHash,
      actual: hash,
    },
    { name: 'signatureValid', passed: signatureValid, expected: true, actual: signatureValid },
    {
      name: 'itemCount',
      passed: items.length === requiredItemCount,
      expected: requiredItemCount,
      actual: items.length,
    },
    { name: 'sourceCount', passed: sources >= minSourceCount, expected: minSourceCount, actual: sources },
    {
      name: 'outputLanguageMatches',
      passed: language === outputLanguage || language === UNDETERMINED,
      expected: outputLanguage,
      actual: language,
    },
  ];
}
