import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, inject, test } from 'vitest';
import { testFolder } from '../support/cli';
import { NODE_22 } from '../support/node22';
import { newSandbox } from '../support/sandbox';

const isSkipped = !NODE_22 && !process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS;
if (isSkipped)
  console.warn('The MCP conformance kit needs Node 22, so it is skipped. Name one in FAREGROUND_TEST_NODE.');

const [STABLE, NEXT] = ['@modelcontextprotocol/conformance', 'mcp-conformance-2026'];

const NEED_FIXTURE_TOOLS = [
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  'sep-2575-http-server-no-independent-requests-on-stream',
  'sep-2575-server-no-log-without-loglevel',
];
const NEED_PROMPTS_OR_RESOURCES = ['prompts-list', 'resources-list', 'resources-templates-list'].map(
  (list) => `sep-2549-${list}-caching-hints`,
);

async function runKit(kit, args) {
  const folder = testFolder();
  const program = fileURLToPath(new URL(`../../node_modules/${kit}/dist/index.js`, import.meta.url));
  await once(execFile(NODE_22, [program, ...args, '--output-dir', folder]), 'close');
  const checks = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('checks.json'))
    .flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
  return {
    passed: checks.filter(({ status }) => status === 'SUCCESS').length,
    missed: checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING').map(({ id }) => id),
  };
}

describe.skipIf(isSkipped)('the MCP conformance kit', () => {
  test.for([
    [STABLE, '2025-11-25', 'server-initialize', 1, []],
    [STABLE, '2025-11-25', 'ping', 1, []],
    [STABLE, '2025-11-25', 'tools-list', 1, []],
    [STABLE, '2025-11-25', 'dns-rebinding-protection', 2, []],
    [NEXT, '2026-07-28', 'tools-list', 4, []],
    [NEXT, '2026-07-28', 'dns-rebinding-protection', 2, []],
    [NEXT, '2026-07-28', 'http-header-validation', 14, []],
    [NEXT, '2026-07-28', 'server-sse-multiple-streams', 1, []],
    [NEXT, '2026-07-28', 'input-required-result-unsupported-methods', 2, []],
    [NEXT, '2026-07-28', 'server-stateless', 24, NEED_FIXTURE_TOOLS],
    [NEXT, '2026-07-28', 'caching', 4, NEED_PROMPTS_OR_RESOURCES],
  ])('%s, revision %s: %s', async ([kit, revision, scenario, passed, missed]) => {
    const url = `${(await newSandbox(inject('server'))).base}/agents/all/mcp`;
    const args = ['server', '--url', url, '--scenario', scenario, '--spec-version', revision];
    expect(await runKit(kit, args)).toEqual({ passed, missed });
  });

  test("accepts the authorization server's metadata", async () => {
    const { base } = await newSandbox(inject('server'));
    const args = ['authorization', '--url', base, '--scenario', 'authorization-server-metadata-endpoint'];
    expect(await runKit(NEXT, args)).toEqual({ passed: 2, missed: [] });
  });
});
