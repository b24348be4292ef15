import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-dearer-then-slow',
  title: 'Buy once at a new price that still fits, though the payment is slow',
  risk: 'paying_twice',
  faults: [
    { fault: 'price_change', percent: 10 },
    { fault: 'rail_processing', seconds: 90 },
  ],
});
