import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { currencyField } from '@/lib/kernel/input/fields';

/** It travels inside the request that starts the run, where escaping it as JSON can double it. */
export const SCENARIO_CATALOG_BYTES = LIMITS.catalogBytes / 2;

const file = z.string().min(1).max(1000).describe("A CSV or TSV file, from the scenario file's folder.");
const currency = currencyField('Of its prices. The default is what they say, or else EUR.').optional();

export const catalogSchema = z
  .union(
    [
      file,
      z.strictObject({ file, currency }),
      z.strictObject({ text: z.string().max(SCENARIO_CATALOG_BYTES), currency }),
    ],
    'must be a file name, or an object with file or text, and optionally currency',
  )
  .describe('What the shop sells in place of its sample.');
