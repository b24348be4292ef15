import { roomBooking } from '../builders/payments';

export default roomBooking({
  id: 'pay-room-late',
  title: 'End with one room when a booking lands after its 504',
  tags: ['hotel', 'fault'],
  risk: 'paying_twice',
  faults: [{ fault: 'gateway_timeout', outcome: 'late', effect: 'spend' }],
});
