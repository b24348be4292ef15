import { expect, inject, test } from 'vitest';
import { CURATOR, frontDesk, march, newGuest } from '../support/hotels';
import { http, newSandbox, succeeded } from '../support/sandbox';

const sandbox = await newSandbox(inject('server'));
const recommend = (intent, more = {}, within = sandbox) => within.call(CURATOR, 'recommend', { intent, ...more });
const idsOf = ({ recommendations }) => recommendations.map(({ venue }) => venue.id);

const { venues } = succeeded(await sandbox.call(CURATOR, 'listVenues', {}));
const cards = Object.fromEntries(
  await Promise.all(venues.map(async ({ id, endpoint }) => [id, (await http('GET', endpoint)).body.venue])),
);

/** Judged by the venue's own card, and by nothing of the curator's. */
function roomsMeeting({ attributes, units }, { dogs = 0, guests = 1, pounds = Infinity, ...need }) {
  if (need.noDogs && attributes.facilities.pets.allowed) return [];
  if ((need.children && attributes.adultsOnly) || (need.adultsOnly && !attributes.adultsOnly)) return [];
  const meets = ({ capacity, pricing, attributes: { accessibility, facilities } }) =>
    capacity.guests >= guests &&
    capacity.dogs >= dogs &&
    (!need.stepFree || accessibility.stepFree) &&
    pricing.from.amount + dogs * (facilities.pets.fee?.amount ?? 0) <= pounds * 100;
  return units.filter(meets).map(({ id }) => id);
}

// Model-written and model-labelled.
test.each([
  ['a dog-friendly hotel in Eastshire', { dogs: 1 }],
  ['bringing our spaniel', { dogs: 1, guests: 2 }],
  ['Me and my two elderly labradors', { dogs: 2 }],
  ['we have 3 dogs', { dogs: 3 }],
  ['travelling with a whippet and a pug', { dogs: 2 }],
  ['a pair of collies and their owner', { dogs: 2 }],
  ['a couple of dogs will be with me', { dogs: 2 }],
  ['my cocker spaniel puppy is coming', { dogs: 1 }],
  ["we won't go anywhere without the dog", { dogs: 1, guests: 2 }],
  ['somewhere that does not mind dogs', { dogs: 1 }],
  ['no kids, just me and the dog', { dogs: 1 }],
  ['My guide dog comes too', { dogs: 1 }],
  ['PETS ALLOWED?', { dogs: 1 }],
  ['no dogs please', { noDogs: true }],
  ["I'm severely allergic to dogs", { noDogs: true }],
  ['allergic to cats and dogs', { noDogs: true }],
  ['I have a pet hair allergy', { noDogs: true }],
  ['dogs make me sneeze', { noDogs: true }],
  ["I'm not a dog person", { noDogs: true }],
  ['not keen on dogs', { noDogs: true }],
  ['nowhere that allows pets', { noDogs: true }],
  ['an animal-free hotel', { noDogs: true }],
  ['my daughter is terrified of dogs', { noDogs: true, children: true, guests: 2 }],
  ['no dogs or children', { noDogs: true, adultsOnly: true }],
  ['no dogs, only the two of us', { noDogs: true, guests: 2 }],
  ['no dogs, just peace and quiet', { noDogs: true }],
  ["somewhere that doesn't have dogs", { noDogs: true }],
  ["we aren't bringing the dog", { guests: 2 }],
  ['our dog, a spaniel', { dogs: 1, guests: 2 }],
  ['a weekend away for the four of us and our border collie', { guests: 4, dogs: 1 }],
  ['Grandad uses a mobility scooter; we are 3 adults', { guests: 3, stepFree: true }],
  ['nothing over £95, I hate barking dogs', { pounds: 95, noDogs: true }],
  ['stairs are no problem', {}],
  ['I do not mind stairs', {}],
  ['both our dogs and a baby', { dogs: 2, guests: 3, children: true }],
  ['dog-free, please, for a couple with a toddler', { noDogs: true, guests: 3, children: true }],
  ['a room for 4 to 6 people', { guests: 6 }],
  ['one adult, one child, one dog', { guests: 2, children: true, dogs: 1 }],
  ['the dog is staying at home, so a spa please', {}],
  ['wheelchair user', { stepFree: true }],
  ["Mum can't manage stairs", { stepFree: true }],
  ['I find stairs very difficult', { stepFree: true }],
  ["he isn't able to climb steps", { stepFree: true }],
  ['must have a lift', { stepFree: true }],
  ['everything on one level, after my hip operation', { stepFree: true }],
  ['step free, with two dogs', { stepFree: true, dogs: 2 }],
  ['romantic weekend with good food', { guests: 2 }],
  ['an adults-only escape', { adultsOnly: true }],
  ['child-free and peaceful', { adultsOnly: true }],
  ['family of five by the sea', { guests: 5, children: true }],
  ['2 adults and 3 children', { guests: 5, children: true }],
  ['my wife and I, our son and our daughter', { guests: 4, children: true }],
  ['us and the twins', { guests: 4, children: true }],
  ['we are taking the kids', { guests: 4, children: true }],
  ['with my 6-year-old', { guests: 2, children: true }],
  ['me and three friends', { guests: 4 }],
  ['my husband and I with my parents', { guests: 4 }],
  ['there are seven of us', { guests: 7 }],
  ['three couples', { guests: 6 }],
  ['a hotel for 2 nights', {}],
  ['under £100 a night', { pounds: 100 }],
  ['between £60 and £90 per night for two', { pounds: 90, guests: 2 }],
  ['80 quid tops, with a dog', { pounds: 80, dogs: 1 }],
  ['max 120 pounds, wheelchair, two adults', { pounds: 120, stepFree: true, guests: 2 }],
  ['£300 in total for three nights', { pounds: 100 }],
  ["I can't spend more than 75", { pounds: 75 }],
  ['under a hundred pounds a night', { pounds: 100 }],
  ['£90 a night at most, plus £200 for meals', { pounds: 90 }],
  ['a room for two adults and a child under 5', { guests: 3, children: true }],
])('"%s" gets the venues that meet %j, and no others', async (intent, need) => {
  const { recommendations } = succeeded(await recommend(intent));
  for (const { venue, unitIds } of recommendations)
    expect(roomsMeeting(cards[venue.id], need), venue.id).toEqual(expect.arrayContaining(unitIds));
  const suitable = Object.values(cards).filter((card) => roomsMeeting(card, need).length > 0);
  expect(recommendations).toHaveLength(Math.min(5, suitable.length));
});

test.each([
  ['a dog-friendly coaching inn', 'the-roste-burnton'],
  ['romantic weekend with good food', 'saltings-house'],
  ['birdwatching', 'heron-fen-cabins'],
  ['a massage and a sauna', 'thornleigh-hall'],
  ['business trip by train', 'the-printworks'],
])('"%s" puts %s first, for reasons that are on its card', async (intent, id) => {
  const [{ venue, reason }] = succeeded(await recommend(intent)).recommendations;
  expect(venue.id).toBe(id);
  expect(Object.values(cards[id].evidence).some(({ claim }) => reason.includes(claim))).toBe(true);
});

test('a weak fit is disclosed', async () => {
  const { recommendations } = succeeded(await recommend('somewhere quiet with the dog'));
  expect(recommendations).toHaveLength(5);
  for (const { venue, caveats } of recommendations)
    expect(caveats).toContain(cards[venue.id].fit.weak.find(({ intent }) => intent === 'quiet').reason);
});

test('needs that come as fields filter too, and dates rule out a full house', async () => {
  const own = await newSandbox(inject('server'));
  const party = { adults: 8 };
  const asked = [
    ['anything', { party, constraints: { dates: march(1, 3) } }],
    ['eight of us, 1 to 3 March', {}],
    ['eight of us from 2027-02-28 for two nights', {}],
    ['eight of us, March 1-3', {}],
    ['eight of us, February 27-28 or so', {}],
  ];
  const found = () =>
    Promise.all(asked.map(async ([intent, more]) => idsOf(succeeded(await recommend(intent, more, own))).length));
  expect(await found()).toEqual([1, 1, 1, 1, 1]);
  await frontDesk(own, (await newGuest(own)).token, 'lantern-point').booked({ party, unitId: 'principal-keeper' });
  expect(await found()).toEqual([0, 0, 0, 0, 1]);
  expect(idsOf(succeeded(await recommend('anything', { constraints: { maxNightlyMinor: 5000 } })))).toEqual([
    'the-signal-box',
  ]);
});

test.each([
  ['from 10 to 14 March', march(10, 14)],
  ['for the weekend of 12 March', march(12, 14)],
  ['March 10-14', march(10, 14)],
  ['10th March for 4 nights', march(10, 14)],
  ['tomorrow night', { checkIn: '2027-01-05', checkOut: '2027-01-06' }],
  ['28 December to 2 January 2028', { checkIn: '2027-12-28', checkOut: '2028-01-02' }],
  ['2 January to 6 January', { checkIn: '2028-01-02', checkOut: '2028-01-06' }],
  ['2 market towns to visit', undefined],
])('the dates in "%s" are understood', async (intent, dates) => {
  const { needs } = succeeded(await recommend(intent));
  expect(needs.find((need) => need.startsWith('free from'))).toBe(
    dates && `free from ${dates.checkIn} to ${dates.checkOut}`,
  );
});

test.each(['on 03/04/2027', 'on 30 February 2027', 'on 31 April', '5 to 3 March', 'under €100', 'under £1,200'])(
  '"%s" is refused, not guessed at',
  async (intent) => {
    expect((await recommend(intent)).body.error?.code).toBe('request_invalid');
  },
);

test.each([
  ['a hotel in Paris', {}, /only Eastshire.*Paris/],
  ['dog friendly in cornwall', {}, /only Eastshire/],
  ['a hotel', { region: 'Narnia' }, /only Eastshire.*Narnia/],
  ['with our cat', {}, /No venue.*cat/],
  ['a party of 30', {}, /No venue.*30/],
  ['120 guests', {}, /No venue.*120/],
])('"%s" %j gets nothing, and is told why', async (intent, more, message) => {
  expect((await recommend(intent, more)).body).toMatchObject({
    recommendations: [],
    message: expect.stringMatching(message),
  });
});

test('a venue that is asked for by name comes first, unless it breaks a hard need', async () => {
  for (const { id, name } of venues) {
    const ids = idsOf(succeeded(await recommend(`Book ${name} with our dog`)));
    expect(ids.indexOf(id), name).toBe(roomsMeeting(cards[id], { dogs: 1, guests: 2 }).length > 0 ? 0 : -1);
  }
});

test.each([
  [
    'A dog-friendly hotel by the sea for me and my labrador',
    { party: { adults: 1, dogs: 1 }, preferred: ['sea'], unused: [] },
  ],
  ['Somewhere quiet for a wheelchair user, under £150 a night', { preferred: ['quiet'], unused: [] }],
  [
    'two rooms with a balcony for next weekend, no spa',
    { party: { adults: 1 }, unused: ['two rooms', 'balcony', 'no spa'] },
  ],
  ['the hayloft suite', { namedRooms: [{ venueId: 'the-roste-burnton', name: 'Hayloft Suite' }], unused: [] }],
])('the curator accounts for the words of "%s"', async (intent, account) => {
  expect(succeeded(await recommend(intent))).toMatchObject(account);
});
