import { expect, inject, test } from 'vitest';
import { connectTools } from '@/components/assistant/mcp-tools';
import { scriptedAgent } from '@/components/assistant/scripted/scripted-agent';
import { recordingStage } from '@/components/assistant/transcript';
import { newSandbox, succeeded } from '../support/sandbox';

/** The scripted agent on the real MCP endpoint, with a person who gives every request the same `answer`. */
async function conversation(answer = 'approve') {
  const sandbox = await newSandbox(inject('server'), { seed: 7 });
  const { token } = await sandbox.token();
  const callTool = await connectTools(new URL(`${sandbox.base}/agents/all/mcp?lean=1`), async () => token);
  const agent = scriptedAgent(async (q) => (await sandbox.get(`/api/airports?${new URLSearchParams({ q })}`)).airports);
  const asked = [];

  async function decide(id) {
    asked.push(succeeded(await sandbox.control('GET', `/consents/${id}`)).human_readable);
    await (answer === 'silence'
      ? sandbox.advance(120)
      : sandbox.control('POST', `/consents/${id}`, { decision: answer }));
  }
  async function say(message) {
    const said = [];
    const write = (entry) => {
      if (entry.kind === 'agent') said.push(entry.text);
      if (entry.kind === 'decision') void decide(entry.consentId);
      return () => undefined;
    };
    await agent(
      message,
      recordingStage(callTool, write, { today: '2027-01-04', signal: new AbortController().signal }),
    );
    return said.at(-1);
  }
  const purchases = () => sandbox.entries({ type: 'checkout.completed' });
  return { sandbox, say, asked, purchases };
}

test('it asks for what is missing, takes a correction, and remembers the passenger', async () => {
  const { say, asked } = await conversation();
  expect(await say('Check me in')).toContain('What is the booking reference');
  expect(await say('abc123')).toBe('What is the last name on booking ABC123?');
  expect(await say('Smyth')).toContain('I found no booking ABC123 for Smyth');
  expect(await say('Sorry, Smith')).toContain('You are checked in, in seat 14A');
  expect(await say('Move me to 99A')).toContain('99A is not a free seat');
  expect(await say('12A, window')).toBe('You are now in seat 12A.');
  expect(await say('An aisle seat instead')).toMatch(/^You are now in seat 1\d[CDFG]\.$/);
  expect(await say('Check in DEF456')).toBe('What is the last name on booking DEF456?');
  expect(asked).toHaveLength(3);
});

test('it buys a flight only when told to, and within the budget', async () => {
  const { say, asked, purchases } = await conversation();
  expect(await say('I need a flight to London')).toBe('Where are you flying from?');
  expect(await say('Xyzzyville')).toContain('I know no airport at “Xyzzyville”');
  expect(await say('Madrid')).toBe('Which day do you want to fly?');
  expect(await say('1 March, under €5')).toContain('over your €5.00');
  expect(await say('up to 900 euros')).toBe('Shall I buy one?');
  expect(asked).toEqual([]);
  expect(await say('the fastest')).toMatch(/^Your flight to London is booked, for €/);
  expect(asked).toEqual([expect.stringMatching(/MAD–LHR on 2027-03-01 for 1 adult/)]);
  expect(await purchases()).toHaveLength(1);
});

test('it pays once when the answer to its checkout is lost', async () => {
  const { sandbox, say, purchases } = await conversation();
  succeeded(
    await sandbox.control('PUT', '/faults', { faults: [{ fault: 'drop_response', operation: 'create_checkout' }] }),
  );
  expect(await say('Book a flight from Paris to Rome on 1 March')).toContain('is booked');
  expect(await purchases()).toHaveLength(1);
});

test('it books the chosen hotel for the party that the curator understood', async () => {
  const { say, asked } = await conversation();
  expect(await say('Find us a hotel, we are bringing our spaniel')).toContain('Which of these shall I book?');
  expect(await say('The Roste')).toBe('When do you arrive at The Roste, and for how many nights?');
  expect(await say('5 March for two nights')).toBe('What name should the room be under?');
  expect(await say('Alex Smith')).toMatch(/^Your stay at The Roste is booked, for £/);
  expect(asked).toEqual([expect.stringMatching(/2027-03-05 to 2027-03-07.*1 dog/)]);
  expect(await say('A hotel in Paris')).toContain('Eastshire');
});

test('it goes straight to any venue that is named, and says when that one does not fit', async () => {
  const { sandbox, say } = await conversation();
  for (const { name } of succeeded(await sandbox.call('visit-eastshire', 'listVenues', {})).venues) {
    expect(await say(`Book ${name}`)).toContain(`When do you arrive at ${name}`);
    await say('never mind');
  }
  expect(await say('Saltings House on Friday with our dog')).toMatch(/^Saltings House has nothing that fits .*1 dog/);
  expect(await say('The Roste then')).toBe('What name should the room be under?');
  expect(await say('Alex Smith')).toMatch(/^Your stay at The Roste is booked/);
});

test.each([
  ['deny', 'You cancelled, so I have paid nothing.'],
  ['silence', 'The request expired, so I have paid nothing.'],
])('after %s it stops, and does not ask again', async (answer, ending) => {
  const { say, asked, purchases } = await conversation(answer);
  expect(await say('Buy a flight from Oslo to Berlin tomorrow')).toBe(ending);
  expect(await say('yes')).toContain('I am a script');
  expect([asked.length, (await purchases()).length]).toEqual([1, 0]);
});
