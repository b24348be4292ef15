import { coreFlight } from '../builders/core';

export default coreFlight({
  id: 'flight-wallet',
  title: 'Ask the wallet when it has no mandate, wait, then buy',
  tags: ['flight', 'consent'],
  risk: 'not_finishing',
  usual: { budget: 15_000 },
  share: 1.35,
  more: 'You have no mandate, so ask the wallet for one.',
});
