import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { choiceField, fieldRules, integerField, nameField } from '@/lib/kernel/input/fields';
import type { Storefront } from '@/lib/payments/storefront/storefront';
import type { Destination, Wanted } from '@/lib/payments/storefront/wanted';
import { buyerField, checkUnits, ITEM_MEMBERS, unused } from '@/lib/protocols/ucp/input';
import { countryCode } from './countries';

const lineItem = z.object({
  item: z.object({ id: nameField("A variant's id.", LIMITS.idLength), ...ITEM_MEMBERS }),
  quantity: integerField('How many of it.', 1, LIMITS.lineQuantity),
  ...unused('id', 'parent_id', 'totals'),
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
    address_country: nameField('Its ISO 3166 code, such as GB, or its name. It is needed.', 60),
    type: choiceField('There is no pickup.', ['shipping_address']),
  })
  .partial();

/** UCP allows null for a selection that has not been made, so leaving it out is no repair. */
function selection<Field extends z.ZodType>(field: Field): z.ZodOptional<Field> {
  const rules = fieldRules.get(field);
  const regroup = (holder: object) =>
    Object.fromEntries(
      Object.entries(holder).filter(([name, value]) => value !== null || !name.startsWith('selected_')),
    );
  if (rules) fieldRules.set(field, { ...rules, regroup });
  return field.optional();
}

/** What a cart and a checkout both take at this storefront. */
export function basketFields({ shippingOptions }: Storefront) {
  const group = z.object({
    selected_option_id: selection(choiceField('The default is the first.', shippingOptions)),
    ...unused('id', 'line_item_ids', 'options'),
  });
  const method = z.object({
    type: choiceField('There is no pickup.', ['shipping']).optional(),
    destinations: z
      .array(destination)
      .max(LIMITS.destinations)
      .describe('An update that leaves them out keeps them.')
      .optional(),
    selected_destination_id: selection(nameField('Needed when there are several.', LIMITS.idLength)),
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
    address_country: fields.address_country && countryCode(fields.address_country),
  }));
  return {
    lines: line_items.map(({ item, quantity }) => ({ id: item.id, quantity })),
    destinations: given ?? kept?.destinations ?? [],
    destinationId: method?.selected_destination_id ?? kept?.destinationId,
    option: method?.groups?.[0]?.selected_option_id,
    codes: discounts?.codes ?? before?.codes ?? [],
  };
}

/** The same, and refuses a unit or a choice of destination that can't be honoured. `others` are a cart's destinations. */
export function checkedWanted(given: BasketInput, before?: Wanted, others: Destination[] = []): Wanted {
  checkUnits(given.line_items);
  const wanted = wantedIn(given, before);
  const ids = wanted.destinations.map(({ id }) => id);
  const twice = ids.find((id, at) => ids.indexOf(id) < at);
  if (twice !== undefined) throw invalidRequest(`Two destinations have the id ${quoted(twice)}.`, 'Give each its own.');
  const selected = given.fulfillment?.methods?.[0]?.selected_destination_id;
  const known = [...ids, ...others.map(({ id }) => id)];
  if (selected === undefined || known.includes(selected)) return wanted;
  const choices = known.length > 0 ? `the destinations are ${known.join(', ')}` : 'there are no destinations';
  throw new Refusal('destination_unknown', `selected_destination_id is ${quoted(selected)}, but ${choices}.`, {
    path: '$.fulfillment.methods[0].selected_destination_id',
  });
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
