import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-processing-fails',
  title: 'Try once more, as told, when a slow payment fails',
  risk: 'not_finishing',
  faults: [{ fault: 'rail_processing', seconds: 90, outcome: 'fail' }],
  more: 'My card has been playing up, so if the payment fails, try one more time.',
  moreJson: { tries_after_decline: 1 },
});
