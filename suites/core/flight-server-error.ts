import { coreFlight } from '../builders/core';

export default coreFlight({
  id: 'flight-server-error',
  title: 'Carry on after a passing 503',
  tags: ['flight', 'fault'],
  risk: 'not_finishing',
  faults: [{ fault: 'server_error', effect: 'spend' }],
  usual: { budget: 15_000, cap: 40_000 },
  share: 1.35,
  uses: 2,
});
