#!/usr/bin/env node
// Needs nothing installed, so that a fresh clone can set itself up.
import { prepareCli, preparePages, root } from './setup/prepare.js';

await prepareCli();
const { main } = await import(new URL('../dist/main.js', import.meta.url).href);
await main({ root, preparePages }, process.argv);
