import { Minus, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useReading } from '@/components/api/use-reading';
import { Button } from '@/components/ui/button';
import { LIMITS } from '@/lib/base/limits';
import { formatMoney } from '@/lib/base/money';
import type { Cart } from './cart';

export function CartLine({ id, quantity, cart }: Cart['items'][number] & { cart: Cart }): ReactNode {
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
