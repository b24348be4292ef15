import { mkdirSync, rmSync } from 'node:fs';
import { generateAirports } from './airports.mjs';
import { generateClients } from './clients.mjs';

const OUTPUT = 'lib/generated';

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(OUTPUT, { recursive: true });
await Promise.all([generateClients(OUTPUT), generateAirports(OUTPUT)]);
