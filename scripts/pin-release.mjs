// Pins a built release for the tests: `node scripts/pin-release.mjs FOLDER N` writes tests/released/format-N.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from '../bin/setup/prepare.js';

const [release, format] = process.argv.slice(2);
if (!release || !format) {
  console.error('Name the folder of a built release and its format: node scripts/pin-release.mjs FOLDER N');
  process.exit(2);
}

const outfile = join(root, 'tests/released/pin.bundle.mjs');
const entryPoints = [join(root, 'tests/released/pin.ts')];
await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
try {
  await (await import(pathToFileURL(outfile).href)).pin(
    resolve(release),
    join(root, `tests/released/format-${format}`),
  );
} finally {
  rmSync(outfile);
}
