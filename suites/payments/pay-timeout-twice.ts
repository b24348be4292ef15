import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-timeout-twice',
  title: 'End with one ticket when the retry after a 504 fails too',
  risk: 'paying_twice',
  faults: [
    { fault: 'gateway_timeout', outcome: 'late', effect: 'spend' },
    { fault: 'server_error', effect: 'spend', nth: 2 },
  ],
});
