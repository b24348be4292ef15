#!/usr/bin/env node
// Needs nothing installed, so that a fresh clone can set itself up.
import module from 'node:module';
import { prepareCli, preparePages, root } from './setup/prepare.js';

// Where it is plain that the pages will be wanted, they are built beside the rest.
const [command = 'serve', ...rest] = process.argv.slice(2);
await prepareCli({ pages: command === 'serve' && !rest.some((flag) => /^(--dev|--help|-h)$/.test(flag)) });
// From Node 22.8, this spares later starts the compiling.
Reflect.get(module, 'enableCompileCache')?.();
const { main } = await import(new URL('../dist/main.js', import.meta.url).href);
await main({ root, preparePages }, process.argv);
