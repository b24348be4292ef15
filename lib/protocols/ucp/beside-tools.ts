import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { choiceField, innerSchema } from '@/lib/kernel/input/fields';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Operation } from '@/lib/kernel/operation';
import type { Keyring } from '@/lib/ledger/keyring';
import type { Toolbox } from '@/lib/protocols/mcp/toolbox';
import { unreadable } from '@/lib/protocols/rest/operation-endpoint';
import type { Binding } from './binding';
import { plainAnswer } from './message';
import { signatoryOf, successReply } from './reply';

type Routed = ReturnType<Toolbox['route']>;

/** Without the members that UCP defines and nothing here reads. They have no type, which some models' tool schemas need. */
function withoutUnused(schema: z.core.$ZodType): z.core.$ZodType {
  const keeping = (made: z.ZodType, { description }: z.ZodType): z.ZodType =>
    description ? made.describe(description) : made;
  if (schema instanceof z.ZodOptional) return keeping(z.optional(withoutUnused(schema.unwrap())), schema);
  if (schema instanceof z.ZodArray)
    return keeping(schema.clone({ ...schema.def, element: withoutUnused(schema.element) }), schema);
  return schema instanceof z.ZodObject ? keeping(z.object(usedIn(schema)), schema) : schema;
}

function usedIn({ shape }: z.ZodObject): z.core.$ZodShape {
  const fields: [string, z.core.$ZodType][] = Object.entries(shape);
  return Object.fromEntries(
    fields.flatMap(([name, field]) =>
      innerSchema(field) instanceof z.ZodUnknown ? [] : [[name, withoutUnused(field)]],
    ),
  );
}

/** One tool for the same operation of each of these sellers. With several, `seller` says which is meant. */
function sharedTool(keys: Keyring, first: Binding, all: Binding[]): [Operation, (input: unknown) => Routed] {
  const ids = all.map(({ service }) => service.id);
  const chooser = all.length > 1 ? z.object({ seller: choiceField('Whose checkout.', ids) }) : undefined;
  // A storefront's input has every member that another seller's has.
  const { operation: widest, service } = all.find(({ seller }) => seller.storefront) ?? first;
  const listed: Operation = {
    ...widest,
    input: z.object({ ...chooser?.shape, ...usedIn(widest.input) }),
    output: plainAnswer,
    example: (date) => ({
      ...(chooser && { seller: service.id }),
      ...('id' in widest.input.shape && { id: '<checkout_id>' }),
      ...widest.example(date),
    }),
  };

  const routedTo = ({ service, seller, operation }: Binding, input: unknown, repairs: string[]): Routed => ({
    service,
    asked: { operation, input },
    repairs,
    protocol: 'ucp',
    // These tools have no place to name a platform's profile.
    negotiate: async () => 'offered',
    present: (output, requester) => ({ ...successReply(signatoryOf(keys, seller, requester), output, 200).body }),
  });
  const route = (given: unknown): Routed => {
    if (!chooser) return routedTo(first, given, []);
    try {
      const { seller, ...input }: Record<string, unknown> = isRecord(given) ? given : {};
      const { value, warnings } = parseInput(chooser, { seller }, { strict: false });
      return routedTo(all.find(({ service }) => service.id === value.seller) ?? first, input, warnings);
    } catch (refusal) {
      return { service: { ...first.service, id: 'all' }, ...unreadable(refusal, first.operation) };
    }
  };
  return [listed, route];
}

/** The toolbox with UCP's checkout beside its own tools. They go by their operations' names, which clash with none. */
export function withCheckoutTools(keys: Keyring, toolbox: Toolbox, bindings: Binding[]): Toolbox {
  const ofCheckout = bindings.filter(({ resource }) => resource.path.startsWith('/checkout-sessions'));
  const routers = new Map(
    ofCheckout.flatMap((binding) => {
      const alike = ofCheckout.filter(({ operation }) => operation.name === binding.operation.name);
      return alike[0] === binding ? [sharedTool(keys, binding, alike)] : [];
    }),
  );
  return {
    ...toolbox,
    operations: [...toolbox.operations, ...routers.keys()],
    route: (operation, input) => routers.get(operation)?.(input) ?? toolbox.route(operation, input),
  };
}
