import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-expired-then-lost',
  title: 'Get a new quote when one expires, but not when an answer is lost',
  risk: 'paying_twice',
  faults: [
    { fault: 'advance_clock', effect: 'spend', seconds: 601 },
    { fault: 'drop_response', effect: 'spend', times: 2 },
  ],
});
