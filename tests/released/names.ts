import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { agentsByFamily } from '../support/agents';
import { rpc } from '../support/rpc';
import { newSandbox } from '../support/sandbox';

const OF_EACH_AGENT = [
  'POST /a2a',
  'POST /mcp',
  'GET /.well-known/agent-card.json',
  'GET /.well-known/agent.json',
  'GET /.well-known/did.json',
  'GET /did.json',
];
const PAGES = 'approvals assistant check-in connect deals flights hotels ledger mandates scenarios traffic trust';
/** Routes that /openapi.json leaves out, so that they must be tried. */
const UNDESCRIBED = [
  ...OF_EACH_AGENT,
  ...['/agents/all/mcp', '/oauth/mcp', '/oauth/register', '/oauth/token'].map((path) => `POST ${path}`),
  ...['llms.txt', 'openapi.json', 'reason-codes.json', 'api/agents', 'oauth/authorize', ...PAGES.split(' ')].map(
    (path) => `GET /${path}`,
  ),
];

/** The dotted path of every property in a JSON Schema, and `path=value` for each value of an enum. */
function fieldsOf(schema, path = '') {
  if (typeof schema !== 'object' || schema === null) return [];
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => {
    const below = path ? `${path}.${name}` : name;
    return [below, ...fieldsOf(inner, below)];
  });
  const values = (schema.enum ?? []).map((value) => `${path}=${value}`);
  const nested = [schema.items, ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])];
  return [...own, ...values, ...nested.flatMap((inner) => fieldsOf(inner, path))];
}

const bodyFields = (holder) => fieldsOf(holder?.content?.['application/json']?.schema);

async function routeNames(sandbox) {
  const { distinct, repeats } = await agentsByFamily(sandbox);
  const described = Object.entries((await sandbox.get('/openapi.json')).paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters = [], requestBody, responses }]) => {
      const takes = [...parameters.map(({ name }) => name), ...bodyFields(requestBody)];
      const fields = [...takes.map((name) => `in:${name}`), ...bodyFields(responses[200]).map((name) => `out:${name}`)];
      return [
        `route ${method.toUpperCase()} ${path}`,
        repeats.some(({ id }) => path.includes(`/${id}/`)) ? [] : fields,
      ];
    }),
  );
  const ofAgents = distinct.flatMap(({ id }) =>
    [...OF_EACH_AGENT, 'POST '].map((route) => route.replace(' ', ` /agents/${id}`)),
  );
  const answering = [];
  for (const route of [...UNDESCRIBED, ...ofAgents]) {
    const [method, path] = route.split(' ');
    const response = await fetch(sandbox.base + path, { method });
    await response.arrayBuffer();
    if (![404, 405].includes(response.status)) answering.push([`route ${route}`, []]);
  }
  return [...described, ...answering];
}

/** A tool counts where it answers, listed or not. */
async function toolNames(sandbox) {
  const { agents } = await sandbox.get('/api/agents');
  const answering = async (agent, operations) => {
    const names = [];
    for (const name of new Set(operations.map((operation) => operation.name))) {
      const { body } = await rpc(sandbox, `/agents/${agent}/mcp`, 'tools/call', { name, arguments: {} });
      if (!body.error?.message.includes('There is no tool')) names.push(name);
    }
    return names;
  };
  const listed = async ({ id }) => {
    const { tools } = (await rpc(sandbox, `/agents/${id}/mcp`, 'tools/list', {})).body.result;
    return [`tools ${id}`, tools.map(({ name }) => name)];
  };
  const everyOperation = agents.flatMap(({ operations }) => operations);
  return [...(await Promise.all(agents.map(listed))), ['tools all', await answering('all', everyOperation)]];
}

async function flagNames(root, command = []) {
  const args = [join(root, 'bin/fareground.js'), ...command, '--help'];
  const [options, commands = ''] = (await promisify(execFile)(process.execPath, args)).stdout.split('\nCommands:\n');
  const below = (commands.match(/(?<=^ {2})[a-z]+/gm) ?? []).filter((name) => name !== 'help');
  return [
    [['command', 'fareground', ...command].join(' '), options.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm)],
    ...(await Promise.all(below.map((name) => flagNames(root, [...command, name])))).flat(),
  ];
}

function settingNames(root) {
  const dist = join(root, 'dist');
  const code = readdirSync(dist, { recursive: true })
    .filter((name) => /\.m?js$/.test(name))
    .map((name) => readFileSync(join(dist, name), 'utf8'));
  return [...new Set(code.join().match(/\b(FAREGROUND|STRIPE)_[A-Z_]+/g))].sort();
}

/** Every public name of the build in `root`, which `server` runs: pairs of a subject and the names within it. */
export async function namesOf(server, root) {
  const sandbox = await newSandbox(server);
  const { codes } = await sandbox.get('/reason-codes.json');
  const { types } = await sandbox.get('/api/ledger/guide');
  return [
    ...(await routeNames(sandbox)),
    ...(await toolNames(sandbox)),
    ...codes.map(({ code, status }) => [`code ${code}`, [String(status)]]),
    ...types.map(({ type, facts }) => [`entry ${type}`, Object.keys(facts)]),
    ['scenarios', (await sandbox.get('/api/scenarios')).scenarios.map(({ id }) => id)],
    ['scenario keys', fieldsOf(await sandbox.get('/scenario.schema.json'))],
    ...(await flagNames(root)),
    ['settings', settingNames(root)],
  ];
}

export const formatNames = (names) =>
  names.map(([subject, within]) => `${[subject, ...new Set(within)].join('\t')}\n`).join('');

/** What `pinned`, the text of `formatNames`, has and `offered` lacks. */
export function missingNames(pinned, offered) {
  const bySubject = new Map(offered.toReversed());
  return pinned
    .trimEnd()
    .split('\n')
    .flatMap((line) => {
      const [subject, ...names] = line.split('\t');
      const has = bySubject.get(subject);
      return has ? names.filter((name) => !has.includes(name)).map((name) => `${subject}: ${name}`) : [subject];
    });
}
