import { expect, inject, test } from 'vitest';
import { EXAMPLES } from '@/components/assistant/examples';
import { connectTools } from '@/components/assistant/mcp-tools';
import { scriptedAgent } from '@/components/assistant/scripted/scripted-agent';
import { recordingStage } from '@/components/assistant/transcript';
import { newSandbox, succeeded } from '../support/sandbox';

/** The scripted agent on the real MCP endpoint, with a person who gives every request the same `answer`. */
async function conversation(answer = 'approve', now = '2027-01-04T09:00:00Z') {
  const sandbox = await newSandbox(inject('server'), { seed: 7, now });
  const { token } = await sandbox.token({ expires_in: 100 * 86_400 });
  const callTool = await connectTools(new URL(`${sandbox.base}/agents/all/mcp`), async () => token);
  const agent = scriptedAgent(async (q) => (await sandbox.get(`/api/airports?${new URLSearchParams({ q })}`)).airports);
  const asked = [];

  async function decide(id) {
    asked.push(succeeded(await sandbox.control('GET', `/consents/${id}`)).human_readable);
    await (answer === 'silence'
      ? sandbox.advance(120)
      : sandbox.control('POST', `/consents/${id}`, { decision: answer }));
  }

  /** Each card that opens is confirmed with the next of `corrections`, or set aside once there are none. */
  async function say(message, ...corrections) {
    const [said, cards] = [[], []];
    function write(entry) {
      if (entry.kind === 'agent') said.push(entry.text);
      if (entry.kind === 'card') cards.push(entry.card);
      if (entry.kind === 'decision') void decide(entry.consentId);
      return { revise: () => undefined };
    }
    const onCard = (confirm) =>
      confirm(corrections.length > 0 ? { ...cards.at(-1).draft, ...corrections.shift() } : undefined);
    await agent(
      message,
      recordingStage(callTool, write, { now: new Date(now), signal: new AbortController().signal, onCard }),
    );
    return { said, last: said.at(-1), cards };
  }
  const purchases = () => sandbox.entries({ type: 'checkout.completed' });
  return { sandbox, say, asked, purchases };
}

const reader = await conversation('deny');

// Model-written and model-labelled.
test.each([
  [
    'Book Madrid to London flights on 5 March, back on 9 March',
    'Buy a flight',
    { from: 'MAD · Madrid', to: 'LHR · London', date: '2027-03-05', return: '2027-03-09' },
  ],
  [
    'I want to fly to New York from San Francisco on March 3rd for 2 adults and a child',
    'Buy a flight',
    { from: expect.stringMatching(/^SFO/), to: expect.stringMatching(/^JFK/), adults: '2', children: '1' },
  ],
  [
    'flights from lisbon to berlin soon, fastest',
    'Buy a flight',
    { from: expect.stringMatching(/^LIS/), to: expect.stringMatching(/^BER/), date: '', prefer: 'fastest' },
  ],
  ['A flight to Xyzzyville on 03/04/2027', 'Buy a flight', { from: '', to: '', date: '' }],
  [
    'A quiet hotel for the weekend of 12 March, not by the sea',
    'Book a hotel',
    { checkIn: '2027-03-12', checkOut: '2027-03-14', quiet: 'yes', sea: '' },
  ],
  [
    'Book The Roste for two nights from 5 March with our dog',
    'Book a hotel',
    { hotel: 'The Roste', checkOut: '2027-03-07', dogs: '1' },
  ],
  ["A room tomorrow, but don't book The Roste", 'Book a hotel', { hotel: '' }],
  ['check me in, last name O’Brien', 'Check in', { pnr: '', last_name: 'O’Brien' }],
  ['Swap my seat from 14A to 12a', 'Change a seat', { seat: '12a' }],
  ['Please order 3 notebooks', 'Buy from the shop', { query: 'notebooks' }],
  ["Don't check me in for ABC123 Smith", 'Choose a task', {}],
  ['<img src=x onerror=alert(1)>', 'Choose a task', {}],
])('"%s" fills in the card "%s", and does nothing', async (message, title, draft) => {
  expect((await reader.say(message)).cards[0]).toMatchObject({ title, draft });
  expect(reader.asked).toEqual([]);
});

test('today is the date at the airport', async () => {
  const { say } = await conversation('approve', '2027-01-05T01:00:00Z');
  expect((await say('Book a flight from Los Angeles to Denver today')).cards[0].draft.date).toBe('2027-01-04');
});

test.each(EXAMPLES)('the example "%s" runs straight through to the modal', async (example) => {
  const { say, asked } = await conversation();
  const { cards, last } = await say(example);
  expect(cards.map(({ isConfirmed }) => isConfirmed)).not.toContain(false);
  expect(asked).toHaveLength(1);
  expect(last).toMatch(/is checked in|^Moved|is booked|^Booked|^Ordered/);
});

test('a card that is refused opens again, and the booking is remembered until another is named', async () => {
  const { say, asked } = await conversation();
  expect((await say('Check me in, abc123 Smyth', { last_name: 'Smith' })).said).toEqual([
    expect.stringMatching(/^No booking has that reference and last name/),
    'Alex Smith is checked in for BA245.',
  ]);
  expect((await say('Move me to 99A', { seat: '12a' })).said).toEqual([
    expect.stringMatching(/^No such seat is free/),
    'Moved from 14A to 12A.',
  ]);
  expect((await say('An aisle seat instead')).last).toMatch(/^Moved from 12A to 1\d[CDFG]\.$/);
  expect((await say('Check in DEF456')).cards[0].draft).toEqual({ pnr: 'DEF456', last_name: '' });
  expect(asked).toHaveLength(3);
});

test('only the card counts, and a lost answer pays once', async () => {
  const { sandbox, say, asked, purchases } = await conversation();
  succeeded(
    await sandbox.control('PUT', '/faults', { faults: [{ fault: 'drop_response', operation: 'create_checkout' }] }),
  );
  const { cards, last } = await say(
    'Book a flight from Paris to Rome on 1 March for 3 people',
    { date: '2026-03-01' },
    { from: 'OSL', date: '2027-03-02', adults: '1' },
  );
  expect(cards[1].problems).toEqual({ date: expect.stringContaining('in the past') });
  expect(last).toContain('is booked');
  expect(asked).toEqual([expect.stringMatching(/OSL–.*FCO on 2027-03-02 for 1 adult/)]);
  expect(await purchases()).toHaveLength(1);
});

test('it books the room that was chosen, for the party on the card and not in the words', async () => {
  const { say, asked } = await conversation();
  const { last } = await say(
    'A hotel for eight of us and a cat, 5 to 7 March',
    { adults: '2', dogs: '1', hotel: 'The Roste' },
    { room: 'the-roste-burnton coach-room', guestName: 'Jo Bloggs' },
  );
  expect(last).toBe('Booked for £336.00.');
  expect(asked).toEqual([expect.stringMatching(/The Roste.*2027-03-05 to 2027-03-07.*2 adults, 1 dog/)]);
});

test('a request for the wrong task is turned into another, and the shop names a problem at its field', async () => {
  const { say, asked } = await conversation();
  const { cards, last } = await say(
    'Hello',
    { task: 'shop' },
    { query: 'coffee' },
    { product: 'variant coffee-house-ground-250-g', country: '1' },
    { country: 'GB', quantity: '2' },
  );
  expect(Object.keys(cards.at(-1).problems)).toEqual(['country']);
  expect(last).toMatch(/^Ordered for €/);
  expect(asked).toEqual([expect.stringMatching(/2 × .*coffee/i)]);
});

test.each([
  ['deny', 'You cancelled, so I have stopped.'],
  ['silence', 'The request expired, so I have stopped.'],
])('after %s it stops, and does not ask again', async (answer, ending) => {
  const { say, asked, purchases } = await conversation(answer);
  expect((await say('Buy a flight from Oslo to Berlin tomorrow', {}, {})).last).toBe(ending);
  expect([asked.length, (await purchases()).length]).toEqual([1, 0]);
});

test('it does a whole trip: buys through a challenge, moves the return, checks everyone in and cancels', async () => {
  const { sandbox, say, asked } = await conversation();
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'rail_challenge' }] }));
  const wanted = { prefer: 'direct', bags: '2', names: 'Ana Ruiz' };
  const { said } = await say('Fly from Madrid to London on 5 March, back on 9 March, 2 adults', wanted, {
    names: 'Ana Ruiz and Leo Ruiz',
  });
  expect(said).toEqual([
    expect.stringMatching(/^Give 2 full names/),
    expect.stringMatching(/is booked.*The reference is \w{6}\.$/),
  ]);
  expect(asked.at(-1)).toContain('Your bank asks');

  expect((await say('Move my return flight to 12 March', { leg: '1', prefer: 'direct' })).last).toMatch(/^Changed/);
  expect(succeeded(await sandbox.control('GET', '/orders?mentions=2027-03-12')).orders).toHaveLength(1);
  expect((await say('Check us in')).last).toContain('Check-in is not open yet');
  await sandbox.advance(59 * 86_400);
  expect((await say('Check us in')).last).toMatch(/^Ana Ruiz is checked in for \w+\. Leo Ruiz is/);
  expect((await say('Cancel our trip', {})).last).toMatch(/^Cancelled, with/);
  expect((await say('Cancel my flight')).last).toContain('I hold none');
});
