import { Minus, Plus, ShoppingCart, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { OperationOutcome } from '@/components/api/operation-outcome';
import { keepInTab, keptInTab } from '@/components/api/tab-storage';
import { useOperation } from '@/components/api/use-operation';
import { useReading } from '@/components/api/use-reading';
import { Breakdown } from '@/components/checkout/breakdown';
import { ErrandView, useErrand } from '@/components/errands/errand';
import { DraftFields } from '@/components/forms/draft-fields';
import { type Draft, draftOf, pathsOf, problemsNamed } from '@/components/forms/fields';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form } from '@/components/ui/field';
import { Empty } from '@/components/ui/states';
import { LIMITS } from '@/lib/base/limits';
import { formatMoney } from '@/lib/base/money';
import type { InputOf } from '@/lib/runtime/page-types';
import type { Cart } from './cart';
import { DELIVERY_FIELDS, termsOf } from './delivery';

const STORE = 'delivery';

function CartLine({ id, quantity, cart }: Cart['items'][number] & { cart: Cart }): ReactNode {
  const { data } = useReading('shop', 'get_product', { id }, { live: true, credential: 'anonymous' });
  const product = data?.output?.product;
  const variant = product?.variants.find((one) => one.id === id);
  const title = product && variant ? [...new Set([product.title, variant.title])].join(', ') : id;
  const isGone = product ? !variant : data?.refusal?.code === 'product_not_found';
  const left = variant?.stock ?? LIMITS.lineQuantity;
  return (
    <li className="flex items-start gap-1.5">
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere">
          {quantity} × {title}
        </p>
        <p className="min-h-4 text-muted text-xs tabular-nums">
          {product && variant && `${formatMoney(variant.price_minor, product.currency)} each`}
          {variant?.renews_every_days && `, renews every ${variant.renews_every_days} days`}
          {variant && quantity > left && <span className="text-bad">, but the shop has {left}</span>}
          {isGone && <span className="text-bad">No longer sold</span>}
        </p>
      </div>
      <Button
        small
        icon={Minus}
        aria-label={`One fewer of ${title}`}
        aria-disabled={quantity === 1}
        className="aria-disabled:text-muted"
        onClick={() => cart.set(id, quantity - 1)}
      />
      <Button small icon={Plus} aria-label={`One more of ${title}`} onClick={() => cart.set(id, quantity + 1)} />
      <Button small variant="quiet" icon={X} aria-label={`Remove ${title}`} onClick={() => cart.set(id, 0)} />
    </li>
  );
}

export function CartCard({ cart }: { cart: Cart }): ReactNode {
  const [quoting, { isOwner }] = [useOperation('shop', 'quote_cart'), useSandbox()];
  const errand = useErrand('cart', { merchantId: 'shop' });
  // Kept in the tab, so that it outlasts a reload and no link holds a person's address.
  const [typed, setTyped] = useState<Draft>();
  useEffect(() => setTyped(keptInTab(STORE) as Draft | undefined), []);
  const draft = draftOf(DELIVERY_FIELDS, (name) => typed?.[name]);
  const input: InputOf<'quote_cart'> = { items: cart.items, ...termsOf(draft) };
  // Only a quote for what the card shows can be paid.
  const isCurrent = JSON.stringify(quoting.variables) === JSON.stringify(input);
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
          <Form aria-label="Delivery" className="space-y-3 border-t pt-3" onSubmit={() => quoting.mutate(input)}>
            <DraftFields
              fields={DELIVERY_FIELDS}
              draft={draft}
              problems={problemsNamed(DELIVERY_FIELDS, isCurrent ? quoting.data?.refusal : undefined)}
              onChange={(next) => {
                setTyped(next);
                keepInTab(STORE, next);
              }}
            />
            <Button type="submit" busy={quoting.isPending}>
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
          {isCurrent && <OperationOutcome operation={quoting} fields={pathsOf(DELIVERY_FIELDS)} />}
        </>
      )}
      {/* Under a new cart, the last one's outcome would read as its own. */}
      {!(done && cart.items.length > 0) && <ErrandView errand={errand} />}
    </Card>
  );
}
