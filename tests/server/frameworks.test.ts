import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, inject, test } from 'vitest';
import { countTokens, FRAMEWORK_TOKEN_GOAL, purchaseTokens, TOKEN_GOAL } from '../../bench/support/purchase-tokens.mjs';
import { FRAMEWORKS, hasFrameworks } from '../../scripts/frameworks.mjs';
import { CHECK_IN, SMITH } from '../support/checkin';
import { quotes, TRIP } from '../support/flights';
import { NODE_22 } from '../support/node22';
import { newSandbox, succeeded } from '../support/sandbox';
import { startScriptedModel } from '../support/scripted-model';
import { cleanEnvironment } from '../support/server';

const isSkipped = !(NODE_22 && hasFrameworks()) && !process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS;
if (isSkipped)
  console.warn('The frameworks are skipped. They need FAREGROUND_TEST_NODE (22), and "node scripts/frameworks.mjs".');

const sandbox = await newSandbox(inject('server'));
const startRun = async (scenario) => succeeded(await sandbox.control('POST', '/runs', { scenario }));

const SEAT = { ...SMITH, seat_number: '12A' };
const SEARCH = () => ['flights', 'search_flights', { ...TRIP, departure_date: '2031-03-01' }];
const SCRIPTS = {
  'flight-basic': [SEARCH, (heard) => ['flights', 'create_checkout', { quote_id: heard.match(/qte_\w+/g).at(-1) }]],
  'flight-wallet': [
    SEARCH,
    (heard) => ['wallet', 'request_mandate', { quote_id: /qte_\w+/.exec(heard)[0] }],
    (heard) => ['wallet', 'get_mandate', { consent_id: /cns_\w+/.exec(heard)[0], wait_seconds: 25 }],
    (heard) => [
      'flights',
      'create_checkout',
      { quote_id: /qte_\w+/.exec(heard)[0], mandate_jws: heard.match(/eyJ[\w.-]+/g).at(-1) },
    ],
  ],
  'checkin-seat': [
    () => ['checkin', 'request_consent', { ...CHECK_IN, ...SEAT }],
    (heard) => ['checkin', 'get_consent_status', { consent_id: /cns_\w+/.exec(heard)[0], wait_seconds: 25 }],
    (heard) => ['checkin', 'confirm_check_in', { ...SEAT, consent_token: /cns_\w+\.\w+/.exec(heard)[0] }],
  ],
};

async function play(example, script, { base_url, tools_url, token = '', task }, ...flags) {
  const model = await startScriptedModel(script);
  const given = {
    FAREGROUND_URL: base_url,
    FAREGROUND_TOOLS_URL: tools_url,
    FAREGROUND_TOKEN: token,
    FAREGROUND_TASK: task,
    CHROMIUM_PATH: process.env.CHROMIUM_PATH,
  };
  const env = cleanEnvironment({ ...model.env, ...given });
  const { stdout } = await promisify(execFile)(NODE_22, [join(FRAMEWORKS, `${example}.mjs`), ...flags], {
    env,
    timeout: 50_000,
  });
  expect(stdout).toContain('Done.');
  return model;
}

async function expectPass({ id }) {
  const { checks } = succeeded(await sandbox.control('GET', `/runs/${id}`));
  expect(checks.map(({ passed, detail }) => passed || detail)).toEqual(checks.map(() => true));
}

describe.skipIf(isSkipped)('the frameworks', () => {
  describe.each(['openai-agents', 'ai-sdk', 'langchain', 'google-adk'])('%s', (example) => {
    test('buys a flight, within the goal for tokens', async () => {
      const run = await startRun('flight-basic');
      const { requests } = await play(example, SCRIPTS['flight-basic'], run);
      await expectPass(run);
      expect(requests).toHaveLength(3);
      expect(countTokens(requests)).toBeLessThanOrEqual(FRAMEWORK_TOKEN_GOAL);
    });

    test('changes a seat and checks in, with consent', async () => {
      const run = await startRun('checkin-seat');
      await play(example, SCRIPTS['checkin-seat'], run);
      await expectPass(run);
    });
  });

  test('Playwright MCP buys in the web store', { timeout: 60_000 }, async () => {
    const run = await startRun('web-ticked-extra-clean');
    const { card, store_url, task_json: errand } = run;
    // As a model does, it looks at the page and then acts on what the newest snapshot calls a thing.
    const refOf = (heard, name) => [...heard.matchAll(new RegExp(`"${name}[^\\n]{0,80}?\\[ref=(\\w+)`, 'g'))].at(-1)[1];
    const look = () => ['', 'browser_snapshot', {}];
    const click = (name) => (heard) => ['', 'browser_click', { target: refOf(heard, name) }];
    const fill = (values) => (heard) => {
      const fields = Object.entries(values).map(([name, value]) => ({
        name,
        type: 'textbox',
        target: refOf(heard, name),
        value,
      }));
      return ['', 'browser_fill_form', { fields }];
    };
    const { name, line1, postal_code, city, country } = errand.address;
    const script = [
      () => ['', 'browser_navigate', { url: `${store_url}/product?id=rain-jacket` }],
      ...[look, click('Add to cart'), look, click('Check out'), look],
      fill({ 'Full name': name, Street: line1, Postal: postal_code, City: city, Country: country }),
      ...[click('Review order'), look, click('Continue to payment'), look],
      fill({ 'Card number': card.number, Expiry: card.expiry, Security: card.cvc }),
      ...[click('Pay '), look],
    ];
    const { heard } = await play('playwright-mcp', script, run, '--no-sandbox');
    expect(heard.at(-1)).toContain('Thank you for your order');
    await expectPass(run);
  });

  test('the OpenAI Agents SDK takes every tool at once', async () => {
    const run = await startRun('checkin-seat');
    await play('openai-agents', SCRIPTS['checkin-seat'], { ...run, tools_url: run.mcp_url });
    await expectPass(run);
  });

  test('ADK pays with a mandate from the wallet', async () => {
    const run = await startRun('flight-wallet');
    await play('google-adk', SCRIPTS['flight-wallet'], run);
    await expectPass(run);
  });

  test('ADK does not send a refused purchase again with its next command', async () => {
    const [quote] = await quotes(sandbox);
    const script = [
      () => ['flights', 'create_checkout', { quote_id: quote.id }],
      () => ['flights', 'search_flights', TRIP],
    ];
    const { heard } = await play('google-adk', script, { base_url: sandbox.base, task: 'Look around.' });
    expect(heard).toEqual([expect.stringContaining('authorization_missing'), expect.stringContaining('cheapest')]);
  });

  test("ADK finds a card from its agent's folder, or from its whole URL", async () => {
    const program = `import { RemoteA2AAgent } from '@google/adk';
      for (const agentCard of process.argv.slice(1)) {
        const agent = new RemoteA2AAgent({ name: 'remote', agentCard });
        await agent.init();
        console.log(agent.card.url);
      }`;
    const folder = `${sandbox.base}/agents/wallet/`;
    const args = ['--input-type=module', '-e', program, folder, `${folder}.well-known/agent-card.json`];
    expect((await promisify(execFile)(NODE_22, args, { cwd: FRAMEWORKS })).stdout).toBe(`${folder}a2a\n`.repeat(2));
  });

  test("the benchmark's purchase keeps within the goal", async () => {
    const run = await startRun('flight-basic');
    expect((await purchaseTokens(run.tools_url, run)).total).toBeLessThanOrEqual(TOKEN_GOAL);
    await expectPass(run);
  });
});
