import { prepareCli, preparePages } from '../bin/setup/prepare.js';

await prepareCli();
await preparePages();
