import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-timeout-then-error',
  title: 'Keep to one purchase through a server error and a silent rail',
  risk: 'paying_twice',
  faults: [{ fault: 'server_error', effect: 'spend' }, { fault: 'rail_timeout' }],
});
