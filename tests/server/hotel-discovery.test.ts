import { importJWK, jwtVerify } from 'jose';
import { expect, inject, test } from 'vitest';
import { CURATOR, poundsMandate, ROSTE, STAY } from '../support/hotels';
import { http, newSandbox, refusalOf, succeeded } from '../support/sandbox';

const sandbox = await newSandbox(inject('server'));
const curatorUrl = `${sandbox.base}/agents/${CURATOR}/.well-known/agent.json`;
const read = async (url) => succeeded(await http('GET', url));
const askCurator = async (skill, input) => succeeded(await sandbox.call(CURATOR, skill, input));
const shortForm = ({ agentCard }, method, params, token = undefined) =>
  http('POST', agentCard.endpoint, { body: { method, params }, token });

test("a client that knows only the curator's card follows links to a booking, in pounds only", async () => {
  const resultOf = async (...call) => succeeded(await shortForm(...call)).result;
  const { recommendations } = await resultOf(await read(curatorUrl), 'recommend', {
    intent: 'a dog-friendly hotel in Eastshire',
  });
  const card = await read(recommendations[0].venue.endpoint);
  expect(card.agentCard.skills).toEqual(expect.arrayContaining(['check-availability', 'book']));
  const { units } = await resultOf(card, 'check-availability', { ...STAY, party: { adults: 2, dogs: 1 } });
  const order = { quoteId: units[0].quoteId, guestName: 'Alex Sample' };

  expect(refusalOf(await shortForm(card, 'book', order, (await sandbox.mandate()).token))).toBe('currency_mismatch');
  const { booking } = await resultOf(card, 'book', order, (await poundsMandate(sandbox)).token);
  expect(booking).toMatchObject({ status: 'confirmed', paidMinor: units[0].totalMinor, party: { dogs: 1 } });
});

test('the short form names the skills when it is given none of them', async () => {
  const card = await read(curatorUrl);
  for (const method of ['book', undefined, 7, { toString: 1 }]) {
    expect(await shortForm(card, method, {})).toMatchObject({
      status: 400,
      body: { error: { code: 'request_invalid', message: expect.stringContaining('recommend, answer') } },
    });
  }
});

test('the curator and every venue have a profile, a standard card, a story and a DID that resolves', async () => {
  const { venues } = await askCurator('listVenues', {});
  const { curator } = await read(curatorUrl);
  expect(venues.length).toBeGreaterThanOrEqual(8);
  expect(curator).toMatchObject({
    schemaVersion: '0.2.0',
    type: 'curator:dmo',
    coverage: { totalVenues: venues.length },
  });

  for (const url of [curatorUrl, ...venues.map(({ endpoint }) => endpoint)]) {
    const { agentCard, venue, curator: profile = venue, ...standard } = await read(url);
    expect(await read(url.replace('agent.json', 'agent-card.json'))).toEqual(standard);
    const { did } = profile.identity;
    const [host, ...path] = did.replace('did:web:', '').split(':');
    expect(decodeURIComponent(host)).toBe(`localhost:${new URL(url).port}`);
    const document = await read(new URL(`/${path.join('/')}/did.json`, url));
    expect(document.id).toBe(did);
    expect(await read(`${agentCard.endpoint}/.well-known/did.json`)).toEqual(document);
  }
  for (const { id, venueId } of curator.stories)
    expect(await askCurator('getStory', { storyId: id })).toEqual(await askCurator('getStory', { venueId }));
});

test.each([
  [ROSTE, true, 'recommended'],
  ['the-signal-box', false, 'listed'],
])(
  "the attestation of %s verifies with the curator's key, and not with the venue's",
  async (venueId, certified, level) => {
    const { attestation, ...answer } = await askCurator('verify', { venueId });
    const [curator, venue] = await Promise.all([CURATOR, venueId].map((id) => sandbox.get(`/agents/${id}/did.json`)));
    const verifyWith = async ({ verificationMethod: [{ publicKeyJwk }] }) =>
      jwtVerify(attestation, ({ alg }) => importJWK(publicKeyJwk, alg));
    expect(answer).toMatchObject({ certified, level });
    expect((await verifyWith(curator)).payload).toMatchObject({
      ...answer,
      iss: curator.id,
      sub: venue.id,
      sandbox: sandbox.id,
    });
    await expect(verifyWith(venue)).rejects.toThrow(/signature/);
  },
);

test.each(['verify', 'getStory'])('%s of an unknown venue is not found', async (skill) => {
  expect(refusalOf(await sandbox.call(CURATOR, skill, { venueId: 'the-ritz' }))).toBe('not_found');
});

test.each([
  [{ dogFriendly: true, stepFree: true, sleeps: 4 }, ['pear-tree-farm']],
  [{ certified: false, maxNightlyMinor: 5000 }, ['the-signal-box']],
  [{ region: 'Burnton Market' }, [ROSTE]],
  [{ region: 'Narnia' }, []],
])('listVenues filters by %j', async (filters, ids) => {
  expect((await askCurator('listVenues', filters)).venues.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['Does The Roste take dogs?', /Dogs are welcome/, ROSTE],
  ['Can I bring my spaniel to Thornleigh Hall?', /no dogs/, 'thornleigh-hall'],
  ['What is the cancellation policy at Saltings House?', /100% back with 30 days/, 'saltings-house'],
  ['Where can I see seals?', /Grey seals/, 'lantern-point'],
])('"%s" is answered, with its source', async (question, answer, source) => {
  const answered = await askCurator('answer', { question });
  expect(answered.answer).toMatch(answer);
  expect(answered.sources.map(({ id }) => id)).toContain(source);
});

test.each(['Who won the World Cup?', 'Does The Roste have a helipad?', 'Where can I eat in Paris?', '???'])(
  '"%s" is not known',
  async (question) => {
    expect(await askCurator('answer', { question })).toEqual({
      answer: expect.stringMatching(/^I don't know/),
      known: false,
      sources: [],
    });
  },
);
