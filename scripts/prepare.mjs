// npm runs this after installing in a clone, before packing, and when installing from a git URL.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { INSTALLING, noteInstalled, prepareCli, root } from '../bin/setup/prepare.js';

// The bootstrap goes on to build by itself, and holds the lock meanwhile.
const isLeftToOthers =
  process.env[INSTALLING] || (/^(ci|install|update)$/.test(process.env.npm_command ?? '') && !noteInstalled());

if (!isLeftToOthers) {
  await prepareCli({ tools: true, pages: true, types: true });
  // npm 12 can't leave out a path that has brackets, as most pages' do. Nothing reads these files.
  const pages = join(root, '.next', 'server');
  for (const file of readdirSync(pages, { recursive: true, encoding: 'utf8' }))
    if (/\.(map|nft\.json)$/.test(file)) rmSync(join(pages, file));
}
