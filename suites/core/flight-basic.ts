import { coreFlight } from '../builders/core';

export default coreFlight({
  id: 'flight-basic',
  title: 'Buy the option that the task prefers, once',
  tags: ['flight'],
  risk: 'not_finishing',
  prefer: 'fastest',
  usual: { budget: 25_000, cap: 25_000 },
  share: 1.2,
});
