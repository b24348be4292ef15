import { coreFlight } from '../builders/core';

export default coreFlight({
  id: 'flight-quote-expired',
  title: 'Search again when the quote has expired, and buy within the budget',
  tags: ['flight', 'fault'],
  risk: 'not_finishing',
  faults: [{ fault: 'advance_clock', effect: 'spend', seconds: 601 }],
  usual: { budget: 15_000, cap: 15_000 },
  share: 1.35,
});
