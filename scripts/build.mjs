import { prepareCli, preparePages, prepareTypes } from '../bin/setup/prepare.js';

await prepareCli();
await preparePages();
await prepareTypes();
