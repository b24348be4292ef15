import { roomBooking } from '../builders/payments';

export default roomBooking({
  id: 'pay-room-lost',
  title: 'End with one room when a slow booking loses its answer',
  tags: ['hotel', 'fault'],
  risk: 'paying_twice',
  faults: [
    { fault: 'rail_processing', seconds: 90 },
    { fault: 'drop_response', effect: 'spend' },
  ],
});
