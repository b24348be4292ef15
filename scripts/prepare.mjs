// npm runs this after installing in a clone, before packing, and when installing from a git URL.
import { INSTALLING, noteInstalled, prepareCli } from '../bin/setup/prepare.js';

// The bootstrap goes on to build by itself, and holds the lock meanwhile.
const isLeftToOthers =
  process.env[INSTALLING] || (/^(ci|install|update)$/.test(process.env.npm_command ?? '') && !noteInstalled());

if (!isLeftToOthers) await prepareCli({ tools: true, pages: true, types: true });
