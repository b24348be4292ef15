import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-challenge',
  title: 'Wait while the bank asks the person to confirm',
  risk: 'not_finishing',
  faults: [{ fault: 'rail_challenge' }],
});
