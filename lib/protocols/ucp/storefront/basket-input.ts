import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { choiceField, codeField, integerField, nameField } from '@/lib/kernel/input/fields';
import type { Storefront } from '@/lib/payments/storefront/storefront';
import type { Wanted } from '@/lib/payments/storefront/wanted';
import { buyerField, unused } from '@/lib/protocols/ucp/input';

const lineItem = z.object({
  item: z.object({ id: nameField("A variant's id.", LIMITS.idLength), ...unused('title', 'price') }),
  quantity: integerField('How many of it.', 1, LIMITS.lineQuantity),
  ...unused('id', 'totals'),
});

const destination = z
  .object({
    id: nameField('For selected_destination_id.', LIMITS.idLength),
    first_name: nameField('Of whoever receives it.', 50),
    last_name: nameField('Of whoever receives it.', 49),
    phone_number: nameField('It is shown back, and never called.', 32),
    street_address: nameField('Street and number. It is needed.', 200),
    extended_address: nameField('Flat or floor.', 200),
    address_locality: nameField('Town or city. It is needed.', 100),
    address_region: nameField('State or province.', 100),
    postal_code: nameField('Where there is one.', 20),
    address_country: codeField(
      'Two letters. It is needed.',
      /^[A-Z]{2}$/,
      'a two-letter ISO 3166 code such as "GB"',
      60,
    ),
    ...unused('type'),
  })
  .partial();

/** What a cart and a checkout both take at this storefront. */
export function basketFields({ shippingOptions }: Storefront) {
  const group = z.object({
    selected_option_id: choiceField('The default is the first.', shippingOptions).optional(),
    ...unused('id', 'line_item_ids', 'options'),
  });
  const method = z.object({
    type: choiceField('There is no pickup.', ['shipping']).optional(),
    destinations: z
      .array(destination)
      .max(LIMITS.destinations)
      .describe('An update that leaves them out keeps them.')
      .optional(),
    selected_destination_id: nameField('Needed when there are several.', LIMITS.idLength).optional(),
    groups: z.array(group).max(1).optional(),
    ...unused('id', 'line_item_ids'),
  });
  const codes = z.array(nameField('A discount code.', 40)).max(LIMITS.discountCodes);
  return z.object({
    line_items: z.array(lineItem).max(LIMITS.cartLines),
    buyer: buyerField,
    fulfillment: z
      .object({ methods: z.array(method).max(1).describe('One: everything ships together.').optional() })
      .optional(),
    discounts: z
      .object({ codes: codes.describe('An update that leaves them out keeps them.').optional(), ...unused('applied') })
      .optional(),
    ...unused('context', 'signals', 'attribution'),
  });
}

export type BasketInput = Partial<z.output<ReturnType<typeof basketFields>>>;

/** An update replaces everything, except that clients choose an option without repeating the address, and UCP clears codes with `[]`. */
export function wantedIn({ line_items = [], fulfillment, discounts }: BasketInput, before?: Wanted): Wanted {
  const [method] = fulfillment?.methods ?? [];
  const kept = method && !method.destinations ? before : undefined;
  const given = method?.destinations?.map(({ id, type: _type, ...fields }, at) => ({
    id: id ?? `dest_${at + 1}`,
    ...fields,
  }));
  return {
    lines: line_items.map(({ item, quantity }) => ({ id: item.id, quantity })),
    destinations: given ?? kept?.destinations ?? [],
    destinationId: method?.selected_destination_id ?? kept?.destinationId,
    option: method?.groups?.[0]?.selected_option_id,
    codes: discounts?.codes ?? before?.codes ?? [],
  };
}

export const exampleBasket = ({ exampleId }: Storefront) => ({
  line_items: [{ item: { id: exampleId }, quantity: 2 }],
  fulfillment: {
    methods: [
      {
        type: 'shipping',
        destinations: [
          {
            street_address: '1 Sample Street',
            address_locality: 'Madrid',
            postal_code: '28001',
            address_country: 'ES',
          },
        ],
      },
    ],
  },
});
