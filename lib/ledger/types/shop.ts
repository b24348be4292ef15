import { count, entryType, text } from './facts';
import { changeFacts } from './flights';

export const shopTypes = {
  'goods.cancelled': entryType('A shop order was cancelled before it shipped, and its stock freed.', changeFacts),
  'goods.returned': entryType('Items of a delivered shop order were returned.', changeFacts),
  'catalog.replaced': entryType("The owner replaced the shop's catalogue, and its open quotes were withdrawn.", {
    edition: text('Names the upload, or is sample.'),
    products: count('How many it has.'),
    variants: count('How many they have in all.'),
  }),
};
