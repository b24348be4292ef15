import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-challenge-then-lost',
  title: "Keep to one purchase when the bank's question is lost on the way",
  risk: 'paying_twice',
  faults: [{ fault: 'rail_challenge' }, { fault: 'drop_response', effect: 'spend' }],
});
