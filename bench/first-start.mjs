// From a clone of the last commit and an empty npm cache to the first page: npm run bench:first-start
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../bin/setup/steps.js';
import { scratchFolder, startNode } from './support/servers.mjs';

const folder = scratchFolder();
const clone = join(folder, 'clone');
execFileSync('git', ['clone', '--quiet', root, clone]);

const began = performance.now();
const server = await startNode(
  [join(clone, 'bin/fareground.js'), 'serve', '--port', '0', '--data-dir', join(folder, 'data')],
  {
    npm_config_cache: join(folder, 'cache'),
    // As where only the registry can be reached.
    npm_config_build_from_source: 'true',
  },
);
const page = await fetch(server.url);
const seconds = Math.round((performance.now() - began) / 1000);
await server.stop();
if (!page.ok) throw new Error(`The home page answered ${page.status}.`);
const [size] = execFileSync('du', ['-sm', join(clone, 'node_modules')], { encoding: 'utf8' }).split('\t');
console.log(`The first page came after ${seconds} s, with ${size} MiB of packages installed.`);
