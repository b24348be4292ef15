import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { root } from '../../bin/setup/prepare.js';
import { forbiddenImports } from './judge.mjs';

const faults = ['app', 'components', 'lib']
  .flatMap((area) =>
    readdirSync(join(root, area), { recursive: true }).map((file) => `${area}/${String(file).replaceAll(sep, '/')}`),
  )
  .filter((file) => /\.tsx?$/.test(file) && !file.startsWith('lib/generated/'))
  .flatMap((file) => forbiddenImports(file, readFileSync(join(root, file), 'utf8')));

if (faults.length > 0) {
  console.error(`${faults.join('\n')}\nThe table of layers is in scripts/layers/table.mjs.`);
  process.exitCode = 1;
}
