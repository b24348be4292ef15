import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/states';
import type { Address } from '@/components/ui/use-address';
import { counted } from '@/lib/base/counted';
import { formatMoney } from '@/lib/base/money';
import type { OutputOf } from '@/lib/runtime/page-types';
import type { Cart } from './cart';

const PAGE = 8;

function Product({ product, cart }: { product: OutputOf<'get_product'>['product']; cart: Cart }): ReactNode {
  const { title, description, brand, sponsored, rating, review_count, currency, variants } = product;
  const [chosenId, choose] = useState<string>();
  const chosen =
    variants.find(({ id }) => id === chosenId) ?? variants.find(({ available }) => available) ?? variants[0];
  if (!chosen) return null;
  return (
    <li className="flex flex-wrap items-end gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 space-y-1 self-start">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h3 className="wrap-anywhere font-semibold">{title}</h3>
          {sponsored && <Badge tone="warn">Sponsored</Badge>}
          {chosen.condition !== 'new' && <Badge>{chosen.condition}</Badge>}
          {chosen.renews_every_days && <Badge tone="warn">Renews every {chosen.renews_every_days} days</Badge>}
        </div>
        <p className="wrap-anywhere line-clamp-3 text-muted">{description}</p>
        <p className="wrap-anywhere text-muted text-xs">
          {[
            brand,
            rating && `${rating} of 5 from ${counted(review_count, 'review')}`,
            chosen.stock !== null && `${chosen.stock} in stock`,
          ]
            .filter(Boolean)
            .map((fact) => `${fact} · `)}
          <code>{chosen.id}</code>
        </p>
      </div>
      {variants.length > 1 && (
        <SelectField label="Variant" className="w-48" value={chosen.id} onChange={choose}>
          {variants.map((variant) => (
            <option key={variant.id} value={variant.id}>
              {variant.title}
              {!variant.available && ' (out of stock)'}
            </option>
          ))}
        </SelectField>
      )}
      <Button
        className="min-w-36"
        disabled={!chosen.available}
        onClick={() => cart.set(chosen.id, cart.quantityOf(chosen.id) + 1)}
      >
        {chosen.available ? `Add for ${formatMoney(chosen.price_minor, currency)}` : 'Out of stock'}
      </Button>
    </li>
  );
}

export function Products({ address, cart }: { address: Address; cart: Cart }): ReactNode {
  const [query, cursor] = [address.get('q'), address.get('cursor')];
  const [{ over, typed }, setWords] = useState({ over: query, typed: query ?? '' });
  if (over !== query) setWords({ over: query, typed: query ?? '' });
  const search = useReading(
    'shop',
    'search_products',
    { query, cursor, limit: PAGE },
    { live: true, credential: 'anonymous' },
  );
  return (
    <Card title="Products">
      <Form
        aria-label="Search the shop"
        className="flex items-end gap-3"
        onSubmit={() => address.go({ q: typed.trim(), cursor: undefined })}
      >
        <TextField
          label="Search"
          className="flex-1"
          maxLength={200}
          value={typed}
          onChange={(words) => setWords({ over: query, typed: words })}
        />
        <Button type="submit" variant="primary" icon={Search}>
          Search
        </Button>
      </Form>
      <ReadingView reading={search} what="the products">
        {({ products, next, message }, exchange) => (
          <>
            {message && <Notice tone="warn" title={message} />}
            {products.length === 0 && (
              <Empty icon={Search} title="No product matches">
                Try other words, or none to see everything.
              </Empty>
            )}
            <ul aria-label="Products" className="-mx-4 divide-y border-y empty:hidden">
              {products.map((product) => (
                <Product key={product.id} product={product} cart={cart} />
              ))}
            </ul>
            {(cursor || next) && (
              <div className="flex gap-2">
                <Button
                  small
                  disabled={!cursor}
                  onClick={() => address.go({ cursor: Math.max(0, Number(cursor) - PAGE) || undefined })}
                >
                  Previous
                </Button>
                <Button small disabled={!next} onClick={() => address.go({ cursor: next })}>
                  Next
                </Button>
              </div>
            )}
            <ExchangeView exchange={exchange} />
          </>
        )}
      </ReadingView>
    </Card>
  );
}
