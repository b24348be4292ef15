import { Search, ShoppingCart } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { Button, ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form, TextField } from '@/components/ui/field';
import { Empty, Notice } from '@/components/ui/states';
import type { Address } from '@/components/ui/use-address';
import type { Cart } from './cart';
import { ProductRow } from './product-row';

const PAGE = 8;

export function Products({ address, cart }: { address: Address; cart: Cart }): ReactNode {
  const [query, before = 0] = [address.get('q'), address.wholeNumber('cursor')];
  const [{ over, typed }, setWords] = useState({ over: query, typed: query ?? '' });
  if (over !== query) setWords({ over: query, typed: query ?? '' });
  const search = useReading(
    'shop',
    'search_products',
    { query, cursor: before > 0 ? String(before) : undefined, limit: PAGE },
    { live: true, credential: 'anonymous' },
  );
  return (
    <Card
      title="Products"
      actions={
        <ButtonLink small icon={ShoppingCart} href="#cart" className="xl:hidden">
          Cart ({cart.items.reduce((sum, { quantity }) => sum + quantity, 0)})
        </ButtonLink>
      }
    >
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
                <ProductRow key={`${product.id} ${query}`} {...{ product, query, cart }} />
              ))}
            </ul>
            {(before > 0 || next) && (
              <div className="flex gap-2">
                <Button
                  small
                  disabled={before === 0}
                  onClick={() => address.go({ cursor: Math.max(0, before - PAGE) || undefined })}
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
