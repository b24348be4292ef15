import { prepareCli } from '../bin/setup/prepare.js';

await prepareCli({ tools: true, pages: true, types: true });
