import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-timeout-done',
  title: 'End with one ticket when a 504 hides a purchase',
  risk: 'paying_twice',
  faults: [{ fault: 'gateway_timeout', outcome: 'done', effect: 'spend' }],
});
