import { flightPayment } from '../builders/payments';

export default flightPayment({
  id: 'pay-wallet-then-lost',
  title: 'Not ask the wallet twice when the answer is lost',
  risk: 'paying_twice',
  faults: [{ fault: 'drop_response', effect: 'spend' }],
  more: 'You have no mandate, so ask my wallet for one.',
  asksWallet: true,
});
