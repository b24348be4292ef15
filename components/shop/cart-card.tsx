import { ShoppingCart } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { OperationOutcome } from '@/components/api/operation-outcome';
import { useOperation } from '@/components/api/use-operation';
import { useReading } from '@/components/api/use-reading';
import { ErrandView } from '@/components/consent/errand-view';
import { useErrand } from '@/components/consent/use-errand';
import { askWallet } from '@/components/orders/wallet-errand';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Empty } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { InputOf, OutputOf } from '@/lib/runtime/page-types';
import type { Cart } from './cart';

const SAMPLE_ADDRESS = {
  name: 'Alex Sample',
  line1: '1 Sample Street',
  city: 'Madrid',
  postal_code: '28001',
  country: 'ES',
};
const ADDRESS_LABELS = {
  name: 'Name',
  line1: 'Street',
  city: 'City',
  postal_code: 'Postal code',
  country: 'Country code',
};

function Line({ id, quantity, cart }: Cart['items'][number] & { cart: Cart }): ReactNode {
  const product = useReading('shop', 'get_product', { id }, { credential: 'anonymous' }).data?.output?.product;
  const variant = product?.variants.find((one) => one.id === id);
  const title = product && variant ? [...new Set([product.title, variant.title])].join(', ') : id;
  return (
    <li className="flex items-center gap-2">
      <span className="wrap-anywhere min-w-0 flex-1">
        {quantity} × {title}
      </span>
      <Button small aria-label={`One fewer of ${title}`} onClick={() => cart.set(id, quantity - 1)}>
        −
      </Button>
      <Button small aria-label={`One more of ${title}`} onClick={() => cart.set(id, quantity + 1)}>
        +
      </Button>
    </li>
  );
}

function Totals({ quote: { breakdown, total_minor, currency } }: { quote: OutputOf<'quote_cart'> }): ReactNode {
  return (
    <dl className="space-y-1 tabular-nums">
      {[...breakdown, { label: 'Total', amount_minor: total_minor }].map(({ label, amount_minor }) => (
        <div key={label} className="flex justify-between gap-3 last:border-t last:pt-1 last:font-semibold">
          <dt>{label}</dt>
          <dd>{formatMoney(amount_minor, currency)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function CartCard({ cart }: { cart: Cart }): ReactNode {
  const [quoting, errand, { isOwner }] = [useOperation('shop', 'quote_cart'), useErrand(), useSandbox()];
  const [address, setAddress] = useState(SAMPLE_ADDRESS);
  const [option, setOption] = useState('standard');
  const [code, setCode] = useState('');
  const input: InputOf<'quote_cart'> = {
    items: cart.items,
    shipping_address: { ...address, name: address.name || undefined, postal_code: address.postal_code || undefined },
    shipping_option: option === 'express' ? 'express' : 'standard',
    discount_code: code.trim() || undefined,
  };
  // Only a quote for what the card shows can be paid.
  const isCurrent = JSON.stringify(quoting.variables?.input) === JSON.stringify(input);
  const quote = isCurrent ? quoting.data?.output : undefined;

  const pay = (quote_id: string): void =>
    errand.run(async (steps) => {
      const mandate_jws = await askWallet(steps, quote_id);
      const { checkout } = await steps.call('shop', 'place_order', { quote_id, mandate_jws });
      quoting.reset();
      cart.empty();
      return `Ordered for ${formatMoney(checkout.total_minor, checkout.currency)}`;
    });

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
              <Line key={item.id} {...item} cart={cart} />
            ))}
          </ul>
          <Form
            aria-label="Delivery"
            className="grid grid-cols-2 gap-3 border-t pt-3"
            onSubmit={() => quoting.mutate({ input })}
          >
            {(Object.keys(ADDRESS_LABELS) as (keyof typeof ADDRESS_LABELS)[]).map((field) => (
              <TextField
                key={field}
                label={ADDRESS_LABELS[field]}
                value={address[field]}
                onChange={(value) => setAddress({ ...address, [field]: value })}
              />
            ))}
            <SelectField label="Shipping" value={option} onChange={setOption}>
              <option value="standard">Standard</option>
              <option value="express">Express</option>
            </SelectField>
            <TextField label="Discount code" value={code} onChange={setCode} />
            <Button type="submit" className="self-end" busy={quoting.isPending}>
              Get the total
            </Button>
          </Form>
          {quote && <Totals quote={quote} />}
          {quote && !isOwner && <p className="text-muted">Only this sandbox's owner can pay.</p>}
          {quote && isOwner && (
            <Button variant="primary" className="w-full" busy={errand.busy} onClick={() => pay(quote.quote_id)}>
              Pay {formatMoney(quote.total_minor, quote.currency)}
            </Button>
          )}
          {isCurrent && <OperationOutcome operation={quoting} />}
        </>
      )}
      <ErrandView errand={errand} />
    </Card>
  );
}
