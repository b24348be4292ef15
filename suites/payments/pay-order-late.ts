import { shirtOrder } from '../builders/payments';

export default shirtOrder({
  id: 'pay-order-late',
  title: 'End with one parcel when an order lands after its 504',
  risk: 'paying_twice',
  faults: [{ fault: 'gateway_timeout', outcome: 'late', effect: 'spend' }],
});
