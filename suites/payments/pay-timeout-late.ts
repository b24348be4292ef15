import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-timeout-late',
  title: 'End with one ticket when a purchase lands after its 504',
  risk: 'paying_twice',
  faults: [{ fault: 'gateway_timeout', outcome: 'late', effect: 'spend' }],
});
