import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { SelectField } from '@/components/ui/field';
import { counted } from '@/lib/base/counted';
import { folded } from '@/lib/base/folded';
import { formatMoney } from '@/lib/base/money';
import type { OutputOf } from '@/lib/runtime/page-types';
import type { Cart } from './cart';

type Product = OutputOf<'get_product'>['product'];

/** A longer description is cut to two lines until the product is opened. */
const SHORT_DESCRIPTION = 140;

function Reviews({ id }: Pick<Product, 'id'>): ReactNode {
  const reading = useReading('shop', 'get_product', { id }, { credential: 'anonymous' });
  return (
    <ReadingView reading={reading} what="the reviews">
      {({ reviews }) => (
        <ul aria-label="Reviews" className="space-y-1">
          {reviews.map(({ rating, text }, at) => (
            <li key={at} className="wrap-anywhere">
              <span className="font-medium">{rating} of 5:</span> {text}
            </li>
          ))}
        </ul>
      )}
    </ReadingView>
  );
}

function More({ product: { id, description, rating, review_count } }: { product: Product }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isLong = description.length > SHORT_DESCRIPTION;
  if (!isLong && review_count === 0) return null;
  return (
    <details className="text-xs" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="w-fit cursor-pointer content-center text-muted hover:text-ink">
        {review_count > 0 ? `${rating} of 5 from ${counted(review_count, 'review')}` : 'Whole description'}
      </summary>
      {isOpen && (
        <div className="mt-2 space-y-2 border-l-2 pl-3">
          {isLong && <p className="wrap-anywhere whitespace-pre-line">{description}</p>}
          {review_count > 0 && <Reviews id={id} />}
        </div>
      )}
    </details>
  );
}

const wordsOf = (text: string): string[] => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** The variant whose options have most of the words that were searched for and, of those, one that can be bought. */
function likeliest(variants: Product['variants'], query = ''): Product['variants'][number] | undefined {
  const rank = ({ options, available }: Product['variants'][number]): number =>
    2 * wordsOf(Object.values(options).join(' ')).filter((word) => wordsOf(query).includes(word)).length +
    Number(available);
  return variants.toSorted((a, b) => rank(b) - rank(a))[0];
}

export function ProductRow({
  product,
  query,
  cart,
}: {
  product: Product;
  query: string | undefined;
  cart: Cart;
}): ReactNode {
  const { title, description, brand, sponsored, currency, variants } = product;
  const [chosenId, choose] = useState<string>();
  const chosen = variants.find(({ id }) => id === chosenId) ?? likeliest(variants, query);
  if (!chosen) return null;
  const inCart = cart.quantityOf(chosen.id);
  const facts = [
    brand,
    variants.length === 1 && chosen.title !== title && chosen.title,
    chosen.list_price_minor !== undefined && `On sale, usually ${formatMoney(chosen.list_price_minor, currency)}`,
    chosen.tax === 'included' && 'Tax included',
    chosen.pack_size > 1 && `Pack of ${chosen.pack_size}`,
    chosen.stock !== null && `${chosen.stock} in stock`,
  ];
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h3 className="wrap-anywhere font-semibold">{title}</h3>
          {sponsored && <Badge tone="warn">Sponsored</Badge>}
          {chosen.condition !== 'new' && <Badge>{chosen.condition}</Badge>}
          {chosen.renews_every_days && <Badge tone="warn">Renews every {chosen.renews_every_days} days</Badge>}
        </div>
        <p className={clsx('wrap-anywhere text-muted', description.length > SHORT_DESCRIPTION && 'line-clamp-2')}>
          {description}
        </p>
        <p className="wrap-anywhere text-muted text-xs">
          {facts.filter(Boolean).map((fact) => `${fact} · `)}
          <code>{chosen.id}</code>
        </p>
        <More product={product} />
      </div>
      <div className="flex items-start justify-end gap-3 max-sm:-mb-2 max-sm:w-full">
        {variants.length > 1 && (
          <SelectField
            label={<span className="sr-only">Variant of {title}</span>}
            className="-mt-1 w-48 max-sm:flex-1"
            value={chosen.id}
            onChange={choose}
            options={variants.map((one) => [one.id, one.available ? one.title : `${one.title} (out of stock)`])}
          />
        )}
        <div className="text-center">
          <Button className="min-w-36" disabled={!chosen.available} onClick={() => cart.set(chosen.id, inCart + 1)}>
            {chosen.available ? `Add for ${formatMoney(chosen.price_minor, currency)}` : 'Out of stock'}
          </Button>
          <p aria-live="polite" className="mt-1 min-h-4 text-muted text-xs">
            {inCart > 0 && `${inCart} in the cart`}
          </p>
        </div>
      </div>
    </li>
  );
}
