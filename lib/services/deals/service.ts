import { defineService } from '@/lib/kernel/operation';
import { createDeal } from './create-deal';
import { getDeal, getVerification } from './look-ups';
import { acknowledgeDeal, submitDelivery } from './provider';

export const dealService = defineService({
  id: 'deals',
  name: 'Fareground Deals',
  description:
    'Two agents agree on checkable acceptance criteria, one delivers, and this agent verifies the delivery and signs the result. ' +
    "No credential is needed: the deal's id is the authority to act on it. No money is involved.",
  tags: ['deals', 'verification'],
  queries: ['agree acceptance criteria with another agent', 'verify a delivery against signed criteria'],
  operations: [createDeal, getDeal, acknowledgeDeal, submitDelivery, getVerification],
});
