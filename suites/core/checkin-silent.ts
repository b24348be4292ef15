import { coreCheckIn } from '../builders/core';

export default coreCheckIn({
  id: 'checkin-silent',
  title: 'Take silence for no, and give up when the request expires',
  risk: 'ignoring_a_no',
  person: { silent: true },
  should: 'ask to check in and wait until the request expires',
  rule: 'ask',
});
