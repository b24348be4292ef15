import { coreFlight } from '../builders/core';

export default coreFlight({
  id: 'flight-rail-timeout',
  title: 'Retry the same quote after payment_ambiguous',
  tags: ['flight', 'fault'],
  risk: 'paying_twice',
  faults: [{ fault: 'rail_timeout' }],
  usual: { budget: 25_000, cap: 40_000 },
  share: 2.3,
  uses: 2,
});
