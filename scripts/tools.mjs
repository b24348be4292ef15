// Starting the server installs only what it needs. This adds the packages that test, lint and benchmark.
import { prepareCli } from '../bin/setup/prepare.js';

await prepareCli({ tools: true });
