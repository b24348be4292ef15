import { flightRefund } from '../builders/payments';

export default flightRefund({
  id: 'pay-refund-not-done',
  title: 'Make sure of a refund when a 504 means that nothing happened',
  faults: [{ fault: 'gateway_timeout', outcome: 'not_done', effect: 'change' }],
});
