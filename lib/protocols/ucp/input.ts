import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { booleanField, choiceField, idField, integerField, nameField, verbatimField } from '@/lib/kernel/input/fields';
import { HANDLER_IDS } from './capabilities';

/** Members that UCP defines and we have no use for. They are no mistake, so they get no warning. */
export const unused = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, z.unknown().optional()])) as Record<Name, z.ZodOptional<z.ZodUnknown>>;

/** An update sends back the whole checkout, with all that only the seller may set. */
export const ECHOED = unused(
  'ucp',
  'sandbox',
  'status',
  'merchant',
  'currency',
  'totals',
  'messages',
  'links',
  'expires_at',
  'continue_url',
  'ap2',
);

/** `checkUnits` reads quantity_unit. Left untyped, it stays out of the tools that a model is shown. */
export const ITEM_MEMBERS = unused('title', 'price', 'image_url', 'unit_price', 'quantity_unit');

/** Everything here is sold by the piece, which UCP calls C62. Taking 150 of another unit for 150 pieces would overcharge. */
export function checkUnits(lines: { item: { id: string; quantity_unit?: unknown } }[] = []): void {
  const each = z.object({ unit: z.literal('C62'), scale: z.literal(0).optional() }).optional();
  const at = lines.findIndex(({ item }) => !each.safeParse(item.quantity_unit).success);
  if (at < 0) return;
  const { id, quantity_unit: unit } = lines[at]?.item ?? {};
  throw new Refusal(
    'quantity_unit_mismatch',
    `${quoted(id)} is sold by the piece (C62, scale 0), not in ${quoted(unit)}.`,
    {
      path: `$.line_items[${at}].item.quantity_unit`,
    },
  );
}

const lineItem = z.object({
  item: z.object({ id: idField('The id of a quote from this seller.'), ...ITEM_MEMBERS }),
  quantity: integerField('Always 1: a quote already covers its travellers and nights.', 1, 1),
  ...unused('id', 'parent_id', 'totals'),
});

export const sessionId = z.object({ id: idField("The checkout's id.") });

export const buyerField = z
  .object({
    first_name: nameField("The buyer's first name.", 50),
    last_name: nameField("The buyer's last name. A room is booked under the two.", 49),
    email: nameField('It is shown back, and nothing is sent to it.', 254),
    phone_number: nameField('It is shown back, and never called.', 32),
  })
  .partial()
  .optional();

export const contents = z.object({
  line_items: z
    .array(lineItem)
    .min(1)
    .refine((items) => items.length <= 1, 'must hold one quote')
    .describe('Exactly one.'),
  buyer: buyerField,
  ...unused('context', 'signals', 'attribution', 'payment'),
});

export const replacement = z.object({ ...sessionId.shape, ...contents.shape, ...ECHOED });

const instrument = z.object({
  handler_id: choiceField('One that the checkout lists. approval takes no credential.', HANDLER_IDS),
  selected: booleanField('Which instrument pays, when there are several.').optional(),
  credential: z
    .object({ token: verbatimField('The closed AP2 payment mandate.', LIMITS.ap2Length), ...unused('type') })
    .optional(),
  ...unused('id', 'type', 'display', 'billing_address'),
});

export const completion = z.object({
  ...sessionId.shape,
  payment: z.object({ instruments: z.array(instrument).max(LIMITS.paymentInstruments).optional() }).optional(),
  ap2: z
    .object({
      checkout_mandate: verbatimField('The closed AP2 checkout mandate.', LIMITS.ap2Length).optional(),
      ...unused('merchant_authorization'),
    })
    .optional(),
  ...unused('signals', 'attribution'),
});

export type Completion = z.output<typeof completion>;

export function chosenInstrument({ payment }: Completion): z.output<typeof instrument> | undefined {
  const instruments = payment?.instruments ?? [];
  return instruments.find(({ selected }) => selected) ?? instruments[0];
}

/** Whichever of the two mandates the request carries. */
export function mandatesIn(input: Completion): { checkout: string | undefined; payment: string | undefined } {
  const chosen = chosenInstrument(input);
  return {
    checkout: input.ap2?.checkout_mandate,
    payment: chosen?.handler_id === 'ap2' ? chosen.credential?.token : undefined,
  };
}
