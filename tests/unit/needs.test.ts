import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '@/lib/base/refusal';
import { readNeeds } from '@/lib/services/hotels/curator/needs/read-needs';
import { holds } from '../support/property';

const WORDS = `
  no not without our my and for of to - , both dog dogs kids friends adults couples nights under £ £90 1,200 99999999999 0 2 31
  twenty hundred march february 29 2027 0000 9999 2027-03-01 9999-12-31 1/2/2027 tomorrow total stairs
`
  .trim()
  .split(/\s+/);

test('any run of the words that the readers know gives whole counts, or a refusal', () => {
  holds(
    fc.property(fc.array(fc.constantFrom(...WORDS), { maxLength: 12, size: 'max' }), (words) => {
      let party;
      try {
        ({ party } = readNeeds(words.join(' '), '2027-01-04').needs);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
        return;
      }
      expect(Object.values(party).filter((count) => !Number.isInteger(count) || count < 0)).toEqual([]);
    }),
    2000,
  );
});
