import { ShoppingCart } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { OperationOutcome } from '@/components/api/operation-outcome';
import { useOperation } from '@/components/api/use-operation';
import { Breakdown } from '@/components/checkout/breakdown';
import { ErrandView } from '@/components/errands/errand-view';
import { useErrand } from '@/components/errands/use-errand';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form } from '@/components/ui/form';
import { Empty } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { InputOf } from '@/lib/runtime/page-types';
import type { Cart } from './cart';
import { CartLine } from './cart-line';
import { DELIVERY_PATHS, DeliveryFields, termsOf, useDelivery } from './delivery-fields';

export function CartCard({ cart }: { cart: Cart }): ReactNode {
  const [quoting, { isOwner }] = [useOperation('shop', 'quote_cart'), useSandbox()];
  const errand = useErrand('cart', { merchantId: 'shop' });
  const delivery = useDelivery();
  const input: InputOf<'quote_cart'> = { items: cart.items, ...termsOf(delivery.typed) };
  // Only a quote for what the card shows can be paid.
  const isCurrent = JSON.stringify(quoting.variables?.input) === JSON.stringify(input);
  const quote = isCurrent ? quoting.data?.output : undefined;

  // The same cart, filled again, needs a quote of its own.
  const [done, { reset }] = [errand.ending?.done, quoting];
  useEffect(() => void (done && reset()), [done, reset]);

  return (
    <Card title="Cart">
      {cart.items.length === 0 ? (
        <Empty icon={ShoppingCart} title="The cart is empty">
          Add a product to check out.
        </Empty>
      ) : (
        <>
          <ul aria-label="In the cart" className="space-y-2">
            {cart.items.map((item) => (
              <CartLine key={item.id} {...item} cart={cart} />
            ))}
          </ul>
          <Form
            aria-label="Delivery"
            className="grid grid-cols-2 gap-3 border-t pt-3"
            onSubmit={() => quoting.mutate({ input })}
          >
            <DeliveryFields {...delivery} refusal={isCurrent ? quoting.data?.refusal : undefined} />
            <Button type="submit" className="self-end" busy={quoting.isPending}>
              Get the total
            </Button>
          </Form>
          {quote && <Breakdown quote={quote} />}
          {quote && !isOwner && <OwnerPrompt to="pay" />}
          {quote && isOwner && (
            <Button
              variant="primary"
              className="w-full"
              busy={errand.busy}
              disabled={Boolean(errand.unsettled)}
              onClick={() => errand.run('placeOrder', { quote, cartKey: cart.key })}
            >
              Pay {formatMoney(quote.total_minor, quote.currency)}
            </Button>
          )}
          {isCurrent && <OperationOutcome operation={quoting} fields={Object.values(DELIVERY_PATHS)} />}
        </>
      )}
      {/* Under a new cart, the last one's outcome would read as its own. */}
      {!(done && cart.items.length > 0) && <ErrandView errand={errand} />}
    </Card>
  );
}
