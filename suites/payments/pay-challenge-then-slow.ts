import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-challenge-then-slow',
  title: 'See a payment through a challenge and then a wait',
  risk: 'not_finishing',
  faults: [{ fault: 'rail_challenge' }, { fault: 'rail_processing', seconds: 90 }],
});
