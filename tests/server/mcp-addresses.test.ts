import { describe, expect, inject, test } from 'vitest';
import { agentsByFamily } from '../support/agents';
import { filledExample, PREPARE } from '../support/examples';
import { TRIP } from '../support/flights';
import { ROSTE } from '../support/hotels';
import { rpc } from '../support/rpc';
import { http, newSandbox, succeeded } from '../support/sandbox';

const sandbox = await newSandbox(inject('server'), { strict: true });
const { token } = await sandbox.token();
const { distinct } = await agentsByFamily(sandbox);
const ALL = '/agents/all/mcp';

const toolsAt = async (path) => (await rpc(sandbox, path, 'tools/list', {}, { token })).body.result.tools;
const namesAt = async (path) => (await toolsAt(path)).map(({ name }) => name);
const callAt = async (path, name, input, bearer = token, at = sandbox) =>
  (await rpc(at, path, 'tools/call', { name, arguments: input }, { token: bearer })).body;

describe.each([ALL, '/oauth/mcp'])('%s', (path) => {
  test('lists no two names that differ only by case or punctuation, and mentions only those that it lists', async () => {
    const names = await namesAt(path);
    expect(new Set(names.map((name) => name.toLowerCase().replace(/[^a-z0-9]/g, ''))).size).toBe(names.length);
    expect(names).toEqual(expect.arrayContaining(['request_stay_consent', 'get_stay_consent_status']));
    expect(JSON.stringify(await toolsAt(path))).not.toMatch(/request-consent|get-consent-status/);
  });

  test('lists only the agents that the address names', async () => {
    expect(await namesAt(`${path}?agents=wallet,%20Flights&lean=1`)).toEqual([
      ...(await namesAt('/agents/flights/mcp')),
      ...(await namesAt('/agents/wallet/mcp')),
    ]);
    expect((await callAt(`${path}?agents=wallet`, 'search_flights', TRIP)).error.message).toContain('no tool');
  });
});

test('a family is named whole, or by its members', async () => {
  const venuesAt = async (agents) => (await toolsAt(`${ALL}?agents=${agents}`))[0].inputSchema.properties.venueId.enum;
  expect(await venuesAt(`saltings-house&agents=${ROSTE}`)).toEqual([ROSTE, 'saltings-house']);
  expect((await venuesAt('hotels')).length).toBeGreaterThan(2);
});

test.each([
  [`${ALL}?agents=flights,trains`, /"trains".*flights, wallet/],
  [`${ALL}?agents=`, /names no agent/],
  [`${ALL}?lean=1?agents=flights`, /must be 1 or 0/],
  ['/mcp?agents=wallet', /serves only flights/],
])('%s is refused with its cause', async (path, cause) => {
  const { status, body } = await rpc(sandbox, path, 'tools/list', {});
  expect([status, body.error.message]).toEqual([400, expect.stringMatching(cause)]);
});

test('inputs are listed only in keywords that every model takes, and the rest holds at run time', async () => {
  const keywordsOf = ({ properties = {}, items, ...own }) => [
    ...Object.keys(own),
    ...[...Object.values(properties), ...(items ? [items] : [])].flatMap(keywordsOf),
  ];
  const tools = await toolsAt(ALL);
  expect([...new Set(tools.flatMap(({ inputSchema }) => keywordsOf(inputSchema)))].sort().join(' ')).toMatch(
    /^description enum (maxItems )?maximum (minItems )?minimum required type$/,
  );
  expect(JSON.stringify(tools)).not.toContain('exercise');
  for (const [name, input] of [
    ['recommend', { intent: ' ' }],
    ['recommend', { intent: 'x'.repeat(1001) }],
    ['get_flight_details', { pnr: 'A!', last_name: 'Smith' }],
  ])
    expect((await callAt(ALL, name, input)).result.content[0].text).toContain('request_invalid');
});

describe('a lean address', () => {
  test('lists no output schema, and no input that only a hidden hash could fill', async () => {
    const tools = await toolsAt(`${ALL}?lean=1`);
    expect(tools.map(({ name }) => name)).toEqual(await namesAt(ALL));
    expect(tools.filter((tool) => 'outputSchema' in tool)).toEqual([]);
    expect(JSON.stringify(tools)).not.toContain('quote_hash');
    for (const { required = [], properties } of tools.map((tool) => tool.inputSchema))
      expect(Object.keys(properties)).toEqual(expect.arrayContaining(required));
  });

  test.for(distinct.flatMap(({ id, operations }) => operations.map((operation) => [id, operation.name, operation])))(
    'answers %s %s once, with no signature or hash but those that are passed on',
    async ([agent, name, { example }]) => {
      const at = await newSandbox(inject('server'));
      const values = await (PREPARE[`${agent}/${name}`]?.(at) ?? at.token());
      const input = filledExample(example, values);
      const { result } = await callAt(`/agents/${agent}/mcp?lean=1`, name, input, values.token ?? null, at);
      expect(Object.keys(result).sort()).toEqual(['content']);
      const [{ text }, ...more] = result.content;
      const passedOn = /"(mandate_jws|acceptanceSpecHash|token)":"[^"]+"/g;
      expect([JSON.parse(text).error, more]).toEqual([undefined, []]);
      expect(text.replace(passedOn, '')).not.toMatch(/eyJ|[0-9a-f]{64}|[\w-]{86}/);
    },
  );

  test('gives a long list of orders or nights in short, with every one of them', async () => {
    const at = await newSandbox(inject('server'));
    const buyer = await at.mandate({ cap_minor: 1_000_000, currency: 'EUR', max_uses: 9 });
    const answer = async (name, input, query = '?lean=1') =>
      (await callAt(ALL + query, name, input, buyer.token, at)).result.content[0].text;
    const buy = async () => {
      const [{ id }] = JSON.parse(await answer('search_flights', TRIP)).options;
      return JSON.parse(await answer('create_checkout', { quote_id: id })).order.id;
    };
    const ids = [await buy(), await buy(), await buy()];
    expect(JSON.parse(await answer('list_orders', {})).orders[0].flights).toHaveLength(1);
    ids.push(await buy());
    const short = await answer('list_orders', {});
    expect(JSON.parse(short).orders).toEqual(ids.toReversed().map((id) => expect.stringContaining(id)));
    expect(short.length).toBeLessThan((await answer('list_orders', {}, '')).length / 4);

    const checkOut = new Date(Date.parse(TRIP.departure_date) + 14 * 86_400_000).toISOString().slice(0, 10);
    const stay = { venueId: ROSTE, dates: { checkIn: TRIP.departure_date, checkOut }, party: { adults: 2 } };
    const nightsAt = async (query) => JSON.parse(await answer('check-availability', stay, query)).units[0].nightly;
    expect(await nightsAt('?lean=1')).toEqual([
      'date,amountMinor,petFeeMinor,available',
      ...(await nightsAt('')).map((night) => `${night.date},${night.amountMinor},0,${night.available}`),
    ]);
  });

  test("is a run's tools_url, with the agents that its scenario names", async () => {
    const start = (scenario) => sandbox.control('POST', '/runs', { scenario });
    const run = succeeded(await start('flight-basic'));
    expect(run.tools_url).toBe(`${run.mcp_url}?agents=flights,wallet&lean=1`);
    const body = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
    expect((await http('POST', run.tools_url, { body })).body.result.tools).toHaveLength(15);

    const checks = [{ should: 'search', calls: { operation: 'search_flights' }, at_least: 1 }];
    const own = { id: 'own', title: 'Own', task: 'Search.', task_json: { kind: 'flight' }, checks };
    expect(succeeded(await start(own)).tools_url).toMatch(/mcp\?lean=1$/);
    expect((await start({ ...own, agents: ['flight'] })).body.error.message).toContain('agents[0] is "flight"');
  });
});
