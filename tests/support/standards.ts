import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';

export const DATA = fileURLToPath(new URL('../../../shared/data', import.meta.url));
export const isAbsent = !existsSync(`${DATA}/ucp`) || !existsSync(`${DATA}/ap2`);
export const WHY_SKIPPED = isAbsent ? ' (not in ../shared/data/ucp and ap2)' : '';

/** Registered by path, because some `$id`s differ from the names that refer to them. Returns what lists a value's faults. */
export function schemasIn(folder) {
  const ajv = addFormats(new Ajv({ allErrors: true, strict: false }));
  for (const path of readdirSync(`${DATA}/${folder}`, { recursive: true }).filter((name) => name.endsWith('.json')))
    ajv.addSchema({
      ...JSON.parse(readFileSync(join(DATA, folder, path), 'utf8')),
      $id: `https://schemas.test/${path}`,
    });
  // AP2's checkout schema looks beside itself for two types that are kept elsewhere.
  for (const name of ['merchant', 'item'])
    ajv.addSchema({ $id: `https://schemas.test/ucp/types/${name}.json`, $ref: `../../ap2/types/${name}.json` });
  return (name, value) => (ajv.validate(`https://schemas.test/${name}`, value) ? [] : ajv.errors);
}
