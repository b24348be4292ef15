import { expect, test } from 'vitest';
import { understand } from '@/components/assistant/scripted/understand';

/** A Monday. */
const today = '2027-01-04';
const SMITH = { pnr: 'ABC123', lastName: 'Smith' };

test.each([
  ['Can you check me in for PNR ABC123 last name Smith?', { task: 'check-in', ...SMITH }],
  ['check in abc123 smith', { task: 'check-in', pnr: 'ABC123', lastName: 'smith' }],
  ['Check-in please: Smith, ABC123', { task: 'check-in', ...SMITH }],
  ["Hi, I'm Alex Smith and I’d like to check in. My booking is ABC 123.", { task: 'check-in', ...SMITH }],
  ['I need my boarding pass, reference ABC123, surname is Smith', { task: 'check-in', ...SMITH }],
  ['Please check Mr Smith in on ABC123', { task: 'check-in', ...SMITH }],
  ['online checkin for DEF456/García', { task: 'check-in', pnr: 'DEF456', lastName: 'García' }],
  [
    'Check us in for flight IB6253, booking MNO678, name Lucia Rodriguez',
    { task: 'check-in', pnr: 'MNO678', lastName: 'Rodriguez' },
  ],
  ["check me in, last name O'Brien", { task: 'check-in', lastName: "O'Brien" }],
  ['Check me in', { task: 'check-in' }],
  ['Could you check me in for ABC123?', { task: 'check-in', pnr: 'ABC123' }],
  ['Check in ABC123 Smith and put me in 12A', { task: 'check-in', ...SMITH, seat: '12A' }],
  ['Move me to 12a, ABC123 Smith', { task: 'seat', ...SMITH, seat: '12A' }],
  [
    'Move me to a window seat. Booking DEF456, Garcia.',
    { task: 'seat', pnr: 'DEF456', lastName: 'Garcia', seatKind: 'window' },
  ],
  ["I'd rather sit on the aisle", { task: 'seat', seatKind: 'aisle' }],
  ['any seats with extra legroom on ABC123 for Smith?', { task: 'seat', ...SMITH, seatKind: 'exit row' }],
  ['Which seats are free on my flight?', { task: 'seat' }],
  ['can I get seat 12 A on ABC123 Smith', { task: 'seat', ...SMITH, seat: '12A' }],
  ['swap from 14A to 12A ABC123 Smith', { task: 'seat', ...SMITH, seat: '12A' }],
  ["I don't want a middle seat, give me an aisle", { task: 'seat', seatKind: 'aisle' }],
  ['Check in for ABC123 right away', { task: 'check-in', pnr: 'ABC123' }],
  ['Check me in, I have no luggage', { task: 'check-in' }],
  ['Change my seat', { task: 'seat' }],
  ['I want a window seat on my flight', { task: 'seat', seatKind: 'window' }],
  ['What gate is ABC123 Smith leaving from?', { task: 'look-up', ...SMITH }],
  ['Am I checked in? ABC123, Smith', { task: 'look-up', ...SMITH }],
  ['ABC123 Smith', { task: 'look-up', ...SMITH }],
  ['Check me in ASAP, ABC123 Smith, Cheers', { task: 'check-in', ...SMITH }],
  ['check in for my London flight, ABC123 smith', { task: 'check-in', pnr: 'ABC123', lastName: 'smith' }],
  ['Smith here, booking ABC123. Sort my check-in for New York', { task: 'check-in', ...SMITH }],
  ["Don't forget to check me in, ABC123 Smith", { task: 'check-in', ...SMITH }],
  ["Can you check if I'm checked in", { task: 'look-up' }],
  ['When does boarding start?', { task: 'look-up' }],
  ['Put me near the front', { task: 'seat' }],
  ["ABC123, I'm Alex Smith, check me in for Denver", { task: 'check-in', ...SMITH }],
  ['Get my ticket for ABC123 Smith', { task: 'look-up', ...SMITH }],
  ['When is my flight?', { task: 'look-up' }],
])('about a booking: %s', (message, wish) => {
  expect(understand(message, { today })).toEqual(wish);
});

test.each([
  [
    'Book the cheapest flight from Madrid to London next Friday',
    'Madrid',
    'London',
    '2027-01-15',
    { buy: true, basis: 'cheapest' },
  ],
  ['I want to fly to New York from San Francisco on March 3rd', 'San Francisco', 'New York', '2027-03-03', {}],
  ['flights MAD-LHR 2027-03-01', 'MAD', 'LHR', '2027-03-01', {}],
  ['Paris to Rome tomorrow', 'Paris', 'Rome', '2027-01-05', {}],
  ['lisbon → berlin, 14 feb', 'lisbon', 'berlin', '2027-02-14', {}],
  [
    'Get me to São Paulo from Zürich on Saturday, fastest please',
    'Zürich',
    'São Paulo',
    '2027-01-09',
    { buy: true, basis: 'fastest' },
  ],
  [
    'Buy two tickets from Oslo to Rio de Janeiro on 25/03/2027',
    'Oslo',
    'Rio de Janeiro',
    '2027-03-25',
    { buy: true, adults: 2 },
  ],
  ['Any flights between Dublin and Nice in 3 days for 4 people?', 'Dublin', 'Nice', '2027-01-07', { adults: 4 }],
  [
    'book a flight out of London Gatwick to Malaga on the 9th of May under €150',
    'London Gatwick',
    'Malaga',
    '2027-05-09',
    { buy: true, budget: '€150' },
  ],
  ["I'm in Boston and need a flight to Chicago today", 'Boston', 'Chicago', '2027-01-04', {}],
  [
    'May I see flights from Vienna to Athens this weekend? Don’t book yet',
    'Vienna',
    'Athens',
    '2027-01-08',
    { buy: false },
  ],
  ['How much is a plane ticket from Tokyo to Seoul on 2 January?', 'Tokyo', 'Seoul', '2028-01-02', {}],
  ['fly Madrid to Paris Jan 20 for two', 'Madrid', 'Paris', '2027-01-20', { adults: 2 }],
  ['Need to be in Rome on Friday, leaving from Munich', 'Munich', 'Rome', '2027-01-08', {}],
  ['Can you book my flight from Madrid to Paris on 3 March?', 'Madrid', 'Paris', '2027-03-03', { buy: true }],
  ['What does a flight from New York City to Miami cost on Jan 30?', 'New York City', 'Miami', '2027-01-30', {}],
  ['flight to paris from london next week', 'london', 'paris', undefined, {}],
  ['book a flight to Rome and a hotel', undefined, 'Rome', undefined, { buy: true }],
  ['Book a seat to Lisbon from Porto on the 15th', 'Porto', 'Lisbon', '2027-01-15', { buy: true }],
  ['Buy a ticket London-Paris for the 2nd', 'London', 'Paris', '2027-02-02', { buy: true }],
  ['Fly from Clermont-Ferrand to Grand Rapids', 'Clermont-Ferrand', 'Grand Rapids', undefined, {}],
  ['flight Madrid to Paris, 300 euros max', 'Madrid', 'Paris', undefined, { budget: '300 EUR' }],
  ['Find my wife and me a flight from Oslo to Rome', 'Oslo', 'Rome', undefined, { adults: 2 }],
  ['I want to visit Tokyo on March 3', undefined, 'Tokyo', '2027-03-03', {}],
  ['I need to go to Lisbon', undefined, 'Lisbon', undefined, {}],
  ["I'd like to book a flight", undefined, undefined, undefined, { buy: true }],
  ['A flight from Madrid to London on 03/04/2027', 'Madrid', 'London', undefined, {}],
  [
    'A round trip from Oslo to Rome in first class with 2 bags each',
    'Oslo',
    'Rome',
    undefined,
    { roundTrip: true, cabin: 'first', bags: { count: 2, isEach: true } },
  ],
  [
    'Fly Oslo to Rome for Ana María Ruiz and Leo Ruiz, refundable',
    'Oslo',
    'Rome',
    undefined,
    { passengers: ['Ana María Ruiz', 'Leo Ruiz'], flexible: true },
  ],
  ['A flight from Madrid to London in March', 'Madrid', 'London', undefined, {}],
])('about a flight: %s', (message, origin, destination, date, more) => {
  expect(understand(message, { today })).toEqual({ task: 'flight', origin, destination, date, ...more });
});

test.each([
  ['Find a dog-friendly hotel by the sea for this weekend', { date: '2027-01-08', nights: 2 }],
  ['Somewhere to stay from 5 to 8 March with our spaniel', { date: '2027-03-05', endDate: '2027-03-08' }],
  ['I need a room tonight', { date: '2027-01-04' }],
  ['hotel, check in on Friday for three nights', { date: '2027-01-08', nights: 3 }],
  ['A quiet B&B next weekend under the name Alex Smith', { date: '2027-01-15', nights: 2, guestName: 'Alex Smith' }],
  ['a cabin for a week from Feb 1', { date: '2027-02-01', nights: 7 }],
  ['Reserve Thornleigh Hall next weekend for Jane Doe', { date: '2027-01-15', nights: 2, guestName: 'Jane Doe' }],
  ['Check me into The Roste on Friday', { date: '2027-01-08' }],
  ['I need a place by the sea for Saturday', { date: '2027-01-09' }],
  ["Book a spa break for Valentine's Day", {}],
  ['I fancy a quiet weekend in the country', {}],
  ['any pet friendly places in Eastshire?', {}],
  ['A hotel in the sun with a free car park', {}],
  ['romantic getaway with good food, under £200 a night', {}],
])('about a stay: %s', (message, wish) => {
  expect(understand(message, { today })).toEqual({ task: 'hotel', stay: expect.any(String), ...wish });
});

test.each([
  ['check-in', 'pnr', 'abc123, smith', { pnr: 'ABC123', lastName: 'smith' }],
  ['check-in', 'lastName', "It's Chen", { lastName: 'Chen' }],
  ['check-in', 'seat', '12A, window', { seat: '12A', seatKind: 'window' }],
  ['flight', 'origin', 'Buenos Aires', { origin: 'Buenos Aires' }],
  ['flight', 'destination', 'Rome please, on Thursday', { destination: 'Rome', date: '2027-01-07' }],
  ['flight', 'date', 'the day after tomorrow', { date: '2027-01-06' }],
  ['flight', 'date', 'actually from Barcelona', { origin: 'Barcelona' }],
  ['flight', 'buy', 'Buy the fastest', { buy: true, basis: 'fastest' }],
  ['hotel', 'guestName', 'April Inn, please', { guestName: 'April Inn' }],
  ['hotel', 'venueId', 'the second one', { stay: 'the second one' }],
  ['hotel', 'date', 'Tomorrow for 2 nights', { date: '2027-01-05', nights: 2, stay: expect.any(String) }],
  ['hotel', 'venueId', 'check me in for ABC123 Smith', { task: 'check-in', ...SMITH }],
])('in a %s, asked for %s: %s', (task, asked, message, wish) => {
  expect(understand(message, { today, task, asked })).toEqual({ task, ...wish });
});

test.each([
  ['No thanks', 'stop'],
  ['never mind', 'stop'],
  ['Actually, cancel that', 'stop'],
  ["thank you, that's all", 'thanks'],
  ['Upgrade me to business class, ABC123 Smith', 'unsupported'],
  ["Don't check me in for ABC123 Smith", 'stop'],
  ['cancel my hotel', 'unsupported'],
  ['Book a train from Leeds to York', 'unsupported'],
  ['Hello!', 'unsupported'],
  ['What can you do?', 'unsupported'],
  ['Translate this sentence to French', 'unsupported'],
  ['<img src=x onerror=alert(1)>', 'unsupported'],
])('starts nothing: %s', (message, reading) => {
  expect(understand(message, { today })).toBe(reading);
});

test.each([
  ['Cancel my flight ABC123', { task: 'cancel', pnr: 'ABC123' }],
  ['please refund our trip', { task: 'cancel' }],
  ['Move my return flight to 12 March', { task: 'change', roundTrip: true, date: '2027-03-12' }],
  ['Rebook us on a direct flight tomorrow', { task: 'change', nonstop: true, date: '2027-01-05' }],
])('about a bought flight: %s', (message, wish) => {
  expect(understand(message, { today })).toEqual(wish);
});
