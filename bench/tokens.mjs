// What the simplest purchase costs a model in input tokens, at each kind of MCP address: npm run bench:tokens
import { prepareCli, preparePages } from '../bin/setup/prepare.js';
import { ensureFrameworks } from '../scripts/frameworks.mjs';
import { purchaseTokens, TOKEN_GOAL } from './support/purchase-tokens.mjs';
import { OPERATOR_KEY, post, scratchFolder, startFareground } from './support/servers.mjs';

await prepareCli();
await preparePages();
ensureFrameworks();
const server = await startFareground(scratchFolder());

/** @type {Record<string, Awaited<ReturnType<typeof purchaseTokens>>>} */
const rows = {};
for (const query of ['', '?lean=1', '?agents=flights,wallet', '?agents=flights,wallet&lean=1']) {
  /** @type {Parameters<typeof purchaseTokens>[1] & { mcp_url: string }} */
  const run = await post(`${server.url}/api/control/runs`, OPERATOR_KEY, { scenario: 'flight-basic' });
  rows[`/agents/all/mcp${query}`] = await purchaseTokens(run.mcp_url + query, run);
}
await server.stop();

console.table(rows);
console.log(`The goal, for the last address, is a total of ${TOKEN_GOAL} or less.`);
