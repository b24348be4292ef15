/** One request for each thing that the scripted agent can do. Its cards come confirmed, so each runs through to the modal. */
export const EXAMPLES = [
  'Can you check me in for PNR ABC123 last name Smith?',
  'Move me to a window seat. Booking DEF456, Garcia.',
  'Book the cheapest flight from Madrid to London next Friday',
  'Find a dog-friendly hotel by the sea for next weekend, for Alex Sample',
  'Buy a desk lamp',
];
