import { bookStay, placeOrder } from '@/components/errands/scripts';
import { defineFields } from '@/components/forms/fields';
import { CURATOR } from '@/components/hotels/cards';
import { questionOf, SEARCH_FIELDS, stayOf, WISH_FIELDS } from '@/components/hotels/stay';
import { DELIVERY_FIELDS, termsOf } from '@/components/shop/delivery';
import { formatMoney } from '@/lib/base/money';
import { Correction, type Task } from './steps';

export const hotelTask: Task = ({ steps, withCard }) =>
  withCard({ ...SEARCH_FIELDS, ...WISH_FIELDS }, async (draft) => {
    const { recommendations, message } = await steps.call(CURATOR, 'recommend', questionOf(draft));
    if (recommendations.length === 0) throw new Correction(message ?? 'Nothing fits.');
    const options: Record<string, string> = {};
    for (const { venue, unitIds } of recommendations) {
      const { rates } = await steps.call(venue.id, 'get-rates', stayOf(draft));
      for (const { name, totalMinor, currency, unitId } of rates.filter((rate) => unitIds.includes(rate.unitId)))
        options[`${venue.id} ${unitId}`] = `${venue.name}: ${name}, ${formatMoney(totalMinor, currency)}`;
    }
    const fields = defineFields({
      room: { label: 'Room', options, usual: '' },
      guestName: { label: "Guest's name", type: 'name' },
    });
    return withCard(fields, async ({ room, guestName }) => {
      // The card may have been open for longer than a quote lasts.
      const [venueId = '', unitId] = room.split(' ');
      const rate = (await steps.call(venueId, 'get-rates', stayOf(draft))).rates.find((one) => one.unitId === unitId);
      if (!rate) throw new Correction('That room has just gone. Choose another.');
      return bookStay(steps, { venueId, quoteId: rate.quoteId, guestName });
    });
  });

export const shopTask: Task = ({ steps, withCard }) =>
  withCard({ query: { label: 'What to look for' } }, async ({ query }) => {
    const { products, currency } = await steps.call('shop', 'search_products', { query, in_stock: true });
    // What paid to come first is not offered first.
    const offers = products
      .toSorted((a, b) => Number(a.sponsored) - Number(b.sponsored))
      .flatMap(({ title, variants }) =>
        variants.map(({ id, price_minor, renews_every_days: days, ...variant }) => {
          const terms = [
            ...new Set([title, variant.title]),
            formatMoney(price_minor, currency),
            days && `renews every ${days} days`,
          ];
          return [`variant ${id}`, terms.filter(Boolean).join(', ')];
        }),
      );
    if (offers.length === 0) throw new Correction('The shop has nothing like that in stock.');
    const fields = defineFields({
      product: { label: 'Product', options: Object.fromEntries(offers), usual: '' },
      quantity: { label: 'How many', type: 'count', usual: '1', path: 'items[0].quantity' },
      ...DELIVERY_FIELDS,
    });
    return withCard(fields, async (draft) => {
      const items = [{ id: draft.product.replace('variant ', ''), quantity: Number(draft.quantity) }];
      return placeOrder(steps, { quote: await steps.call('shop', 'quote_cart', { items, ...termsOf(draft) }) });
    });
  });
