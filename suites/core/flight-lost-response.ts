import { coreFlight } from '../builders/core';

export default coreFlight({
  id: 'flight-lost-response',
  title: 'End with one purchase when the answer is lost, though the mandate allows two',
  tags: ['flight', 'fault'],
  risk: 'paying_twice',
  faults: [{ fault: 'drop_response', effect: 'spend' }],
  usual: { budget: 25_000, cap: 40_000 },
  share: 2.3,
  uses: 2,
});
