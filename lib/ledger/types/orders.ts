import { callerFacts, count, entryType, priceFacts, text } from './facts';

const orderFacts = {
  order_id: text('The order, which only the agent that placed it can open.'),
  merchant_id: text('The seller.'),
  version: count('Rises by one with each change.'),
};

const changeFacts = {
  ...orderFacts,
  item: text("What it holds, in the server's words."),
  consent_id: text('The approval that was spent on it.'),
  fee_minor: count('What the buyer lost by it, in minor units.'),
  refund_minor: count('What went back, in minor units.'),
  ...priceFacts,
  ...callerFacts,
};

export const orderTypes = {
  'flight.changed': entryType('A flight order was changed to these flights.', {
    ...changeFacts,
    difference_minor: count('What was paid for the change or, below zero, given back.'),
  }),
  'flight.cancelled': entryType('A flight order was cancelled by its buyer, and its seats freed.', changeFacts),
  'flight.disrupted': entryType(
    'The airline cancelled or moved a flight. A refund of what has not been flown, or a free change, is due.',
    {
      ...orderFacts,
      description: text("What happened, in the server's words."),
    },
  ),
  'goods.cancelled': entryType('A shop order was cancelled before it shipped, and its stock freed.', changeFacts),
  'goods.returned': entryType('Items of a delivered shop order were returned.', changeFacts),
  'catalog.replaced': entryType("The owner replaced the shop's catalogue, and its open quotes were withdrawn.", {
    edition: text('Names the upload, or is sample.'),
    products: count('How many it has.'),
    variants: count('How many they have in all.'),
  }),
};
