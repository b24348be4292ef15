import { expect, inject, test } from 'vitest';
import { connectTools } from '@/components/assistant/mcp-tools';
import { scriptedAgent } from '@/components/assistant/scripted/scripted-agent';
import { recordingStage } from '@/components/assistant/transcript';
import { newSandbox, succeeded } from '../support/sandbox';

/** The scripted agent on the real MCP endpoint, with a person who gives every request the same `answer`. */
async function conversation(answer = 'approve', now = '2027-01-04T09:00:00Z') {
  const sandbox = await newSandbox(inject('server'), { seed: 7, now });
  const { token } = await sandbox.token({ expires_in: 100 * 86_400 });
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
    await agent(message, recordingStage(callTool, write, { now: new Date(now), signal: new AbortController().signal }));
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
  expect(await say('the fastest')).toMatch(
    /^I would buy a one-way flight from Madrid \(MAD\) to London \(LHR\) on Mon 1 Mar 2027.*nonstop, for 1 adult/,
  );
  expect(asked).toEqual([]);
  expect(await say('Yes')).toMatch(/^Your flight to London is booked, for €/);
  expect(asked).toEqual([expect.stringMatching(/MAD–LHR on 2027-03-01 for 1 adult/)]);
  expect(await purchases()).toHaveLength(1);
});

test('it pays once when the answer to its checkout is lost', async () => {
  const { sandbox, say, purchases } = await conversation();
  succeeded(
    await sandbox.control('PUT', '/faults', { faults: [{ fault: 'drop_response', operation: 'create_checkout' }] }),
  );
  await say('Book a flight from Paris to Rome on 1 March');
  expect(await say('yes')).toContain('is booked');
  expect(await purchases()).toHaveLength(1);
});

test('it books the chosen hotel for the party that the curator understood', async () => {
  const { say, asked } = await conversation();
  expect(await say('Find us a hotel, we are bringing our spaniel')).toContain('Which of these shall I book?');
  expect(await say('The Roste')).toBe('When do you arrive at The Roste, and for how many nights?');
  expect(await say('5 March for two nights')).toBe('What name should the room be under?');
  expect(await say('Alex Smith')).toContain('for 2 adults, 1 dog, under the name Alex Smith');
  expect(await say('ok')).toMatch(/^Your stay at The Roste is booked, for £/);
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
  await say('Alex Smith');
  expect(await say('Yes please')).toMatch(/^Your stay at The Roste is booked/);
});

test.each([
  ['deny', 'You cancelled, so I have paid nothing.'],
  ['silence', 'The request expired, so I have paid nothing.'],
])('after %s it stops, and does not ask again', async (answer, ending) => {
  const { say, asked, purchases } = await conversation(answer);
  await say('Buy a flight from Oslo to Berlin tomorrow');
  expect(await say('yes')).toBe(ending);
  expect(await say('yes')).toContain('I am a script');
  expect([asked.length, (await purchases()).length]).toEqual([1, 0]);
});

const FLIGHT = 'Book a flight from Madrid to London on 5 March';
const STAY = 'Book The Roste for 5 to 7 March under the name Jo Bloggs';

// Model-written and model-labelled.
test.each([
  [`${FLIGHT} for me, my wife and our two kids`, /for 2 adults and 2 children\. It costs €[\d.]+\. Shall/],
  ['Book a direct flight from Madrid to London on 5 March', /nonstop, for 1 adult\. It costs €[\d.]+\. Shall/],
  [`${FLIGHT}, return, in the evening, business class`, 'I did not use “evening”. Which day do you fly back?'],
  ['Buy a flight from Goa to München on Friday night via Dubai', /GOI.*MUC.*Fri 8 Jan.*“night via Dubai”/],
  [`${FLIGHT} or Saturday, with a flugelhorn, not Ryanair`, '“or Saturday”, “flugelhorn” and “not Ryanair”'],
  [`${FLIGHT}, back on 9 March`, /a round trip .* and back on Tue 9 Mar.* It costs €[\d.]+\. Shall/],
  ['Book a flight from Madrid to London any day except Monday', 'I did not use “except Monday”. Which day'],
  ['Book a direct flight from Lisbon to Sydney tomorrow', 'No direct flight is on sale'],
  [
    'Book the Hayloft Suite for this weekend under the name Jo Bloggs',
    /the Hayloft Suite at The Roste.*It costs £[\d.]+\. Shall/,
  ],
  [`${STAY}, two rooms with a sea view`, /I would book one room.*I did not use “two rooms” and “sea view”/],
  [`${STAY}, in lisbon, with a cot`, 'I did not use “lisbon” and “cot”'],
  ['Book a hotel in Lisbon for tomorrow', 'I cover only Eastshire'],
])('"%s" is said back, and nothing is asked of the wallet', async (message, saidBack) => {
  const { say, asked } = await conversation();
  expect(await say(message)).toMatch(saidBack);
  expect(asked).toEqual([]);
});

test('only a plain yes is a yes, and it buys what was said back', async () => {
  const { say, asked, purchases } = await conversation();
  await say(`${FLIGHT} for me, my wife and our two kids`);
  for (const reply of ['yes, if it has wifi', 'okay-ish', 'sure about the price?', 'yes but tomorrow'])
    expect(await say(reply)).toContain('Shall I ask your wallet to pay?');
  expect(await say('ok, not now')).toBe('All right. I will leave it there.');
  expect(await say('yes')).toContain('I am a script');
  expect(asked).toEqual([]);

  await say(`${FLIGHT} for me, my wife and our two kids`);
  await say('Yes');
  expect(asked).toEqual([expect.stringContaining('on 2027-03-05 for 2 adults, 2 children')]);
  expect(await purchases()).toHaveLength(1);
});

test('a choice by its place is that choice, and a bare yes is none', async () => {
  const { sandbox, say } = await conversation();
  const intent = 'A hotel by the sea';
  const [, second] = succeeded(await sandbox.call('visit-eastshire', 'recommend', { intent })).recommendations;
  for (const message of [intent, 'yes', 'not the first one']) expect(await say(message)).toContain('Which of these');
  expect(await say('Yes, the second one')).toContain(`When do you arrive at ${second.venue.name}`);

  await say('Flights from Madrid to London tomorrow');
  expect(await say('Yes, the second one')).toContain('nonstop');
});

test('a price that ran out before the yes is asked about again', async () => {
  const { sandbox, say, asked } = await conversation();
  await say(FLIGHT);
  await sandbox.advance(601);
  expect(await say('yes')).toContain('Shall I ask your wallet to pay?');
  expect(asked).toEqual([]);
  expect(await say('yes')).toContain('is booked');
});

test('today is the date at the airport', async () => {
  const { say } = await conversation('approve', '2027-01-05T01:00:00Z');
  expect(await say('Book a flight from Los Angeles to Denver today')).toContain('on Mon 4 Jan 2027');
});

test('it does a whole trip: buys through a challenge, moves the return, checks everyone in and cancels', async () => {
  const { sandbox, say, asked } = await conversation();
  await say('Book a direct return flight from Madrid to London on 5 March for Ana Ruiz and Leo Ruiz, with two bags');
  expect(await say('9 March')).toMatch(
    /round trip.*2 checked bags, for 2 adults \(Ana Ruiz, Leo Ruiz\)\. It costs €[\d.]+\. Shall/,
  );
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'rail_challenge' }] }));
  expect(await say('yes')).toMatch(/is booked.*The reference is \w{6}\.$/);
  expect(asked.at(-1)).toContain('Your bank asks');

  expect(await say('Move my return flight')).toBe('Which day do you want to fly from LHR to MAD instead?');
  expect(await say('12 March')).toMatch(/^You now fly LHR to MAD on Fri 12 Mar/);
  expect(await say('Check us in')).toContain('opens at 2027-03-03');
  await sandbox.advance(59 * 86_400);
  expect(await say('Check us in')).toMatch(/^Checked in: Ana Ruiz on \w+, in \w+; Leo Ruiz on/);
  expect(await say('Cancel our trip')).toMatch(/^Booking \w{6} is cancelled/);
  expect(await say('Cancel my flight')).toContain('I hold no booking');
});
