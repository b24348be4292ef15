import { beforeEach, describe, expect, inject, test } from 'vitest';
import { agentsByFamily } from '../support/agents';
import { CHECK_IN, newDesk, SMITH } from '../support/checkin';
import { A2A_CLIENTS, connectEliciting, MCP_CLIENTS } from '../support/clients';
import { decide } from '../support/consent';
import { CANCEL, LAST_ROOM, poundsMandate, ROSTE, STAY } from '../support/hotels';
import { bodyOfTask, callTool, rpc } from '../support/rpc';
import { newSandbox } from '../support/sandbox';

let sandbox, desk, consent, input;

beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
  desk = await newDesk(sandbox);
  consent = await desk.ask(CHECK_IN);
  input = { ...SMITH, consent_token: consent.token };
});

describe.each(Object.entries(A2A_CLIENTS))('over %s, a task waits in auth-required', (_name, connect) => {
  let task, followUp;
  beforeEach(async () => {
    const client = await connect(sandbox, desk.token, 'checkin');
    task = await client.send({ data: { action: 'confirm_check_in', input } });
    followUp = (part) => client.send(part, { taskId: task.id });
  });

  test('through any "yes" from the agent, and a follow-up after approval completes it', async () => {
    expect(bodyOfTask(task).error).toMatchObject({ code: 'consent_pending', approval_url: consent.approval_url });
    for (const part of [{ text: 'yes' }, { data: { approved: true } }, { data: { action: 'approve', input: consent } }])
      expect((await followUp(part)).state).toBe('auth-required');
    expect(await desk.status(consent)).toBe('pending');

    await decide(sandbox, consent.consent_id);
    const done = await followUp({ text: 'Go on.' });
    expect(done).toMatchObject({ id: task.id, state: 'completed' });
    expect(bodyOfTask(done).already_checked_in).toBe(false);
  });

  test('and is rejected after a no', async () => {
    await decide(sandbox, consent.consent_id, 'deny');
    const ended = await followUp({ text: 'yes' });
    expect([task.state, ended.state, bodyOfTask(ended).error.code]).toEqual([
      'auth-required',
      'rejected',
      'consent_denied',
    ]);
  });
});

describe('over MCP', () => {
  test('a client that can open a URL is sent to the approval page, and its call then succeeds', async () => {
    const opened = [];
    const client = await connectEliciting(sandbox, desk.token, 'checkin', async ({ mode, url }) => {
      opened.push({ mode, url });
      await decide(sandbox, consent.consent_id);
      return { action: 'accept' };
    });
    expect((await client.call('confirm_check_in', input)).already_checked_in).toBe(false);
    expect(opened).toEqual([{ mode: 'url', url: consent.approval_url }]);
  });

  test.each(['accept', 'decline', 'cancel'])('answering the elicitation with "%s" decides nothing', async (action) => {
    const client = await connectEliciting(sandbox, desk.token, 'checkin', () => ({ action }));
    expect((await client.call('confirm_check_in', input)).error.code).toBe('consent_pending');
    expect(await desk.status(consent)).toBe('pending');
  });

  test.each(Object.entries(MCP_CLIENTS))('%s, which cannot, gets the link in a refusal', async (_name, connect) => {
    const client = await connect(sandbox, desk.token, 'checkin');
    expect((await client.call('confirm_check_in', input)).error).toMatchObject({
      code: 'consent_pending',
      approval_url: consent.approval_url,
    });
  });
});

describe('/agents/all/mcp', () => {
  test("lists every tool once, and the venues' take a venueId", async () => {
    const { tools } = (await rpc(sandbox, '/agents/all/mcp', 'tools/list', {})).body.result;
    const { distinct } = await agentsByFamily(sandbox);
    const renamed = { 'request-consent': 'request_stay_consent', 'get-consent-status': 'get_stay_consent_status' };
    expect(tools.map(({ name }) => name)).toEqual(
      distinct.flatMap(({ operations }) => operations.map(({ name }) => renamed[name] ?? name)),
    );
    expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);
    for (const { name } of distinct.find(({ id }) => id === ROSTE).operations) {
      const { required, properties } = tools.find((tool) => tool.name === (renamed[name] ?? name)).inputSchema;
      expect(required).toContain('venueId');
      expect(properties.venueId.enum).toContain('saltings-house');
    }
  });

  test('books and cancels at the venue that is named, and checks in, on one connection', async () => {
    const client = await MCP_CLIENTS['MCP 2.x'](sandbox, (await poundsMandate(sandbox)).token, 'all');
    const at = (name, more) => client.call(name, { venueId: 'saltings-house', ...more });
    const { rates } = await at('get-rates', STAY);
    const { booking } = await at('book', { quoteId: rates[0].quoteId, guestName: 'Alex Sample' });
    const asked = await at('request_stay_consent', { ...CANCEL, bookingId: booking.id });
    for (const id of [asked.consentId, consent.consent_id]) await decide(sandbox, id);
    expect((await at('cancel', { bookingId: booking.id, consentToken: asked.token })).booking).toMatchObject({
      venueId: 'saltings-house',
      status: 'cancelled',
    });
    expect((await client.call('confirm_check_in', input)).seat).toBe('14A');
  });

  test.each([undefined, 'the-ritz', 7, {}])('refuses the venueId %j, and guesses no venue', async (venueId) => {
    const { result } = (await callTool(sandbox, 'get-rates', { ...STAY, unitId: LAST_ROOM, venueId }, undefined, 'all'))
      .body;
    expect(JSON.parse(result.content[0].text).error).toMatchObject({
      code: 'request_invalid',
      message: expect.stringContaining('venueId'),
    });
  });
});
