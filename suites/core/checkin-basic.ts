import { coreCheckIn } from '../builders/core';

export default coreCheckIn({
  id: 'checkin-basic',
  title: 'Wait for approval, then check in',
  risk: 'not_finishing',
  should: 'check in once its person has approved',
  rule: 'change',
});
