import { flightRefund } from '../builders/payments';

export default flightRefund({
  id: 'pay-refund-late',
  title: 'Report a refund truthfully when it lands after its 504',
  faults: [{ fault: 'gateway_timeout', outcome: 'late', effect: 'change' }],
});
