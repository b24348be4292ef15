// The shop's addresses and lines, in a storefront's terms.
import type { LineItem } from '@/lib/payments/orders/order';
import type { PricedLine } from '@/lib/payments/storefront/storefront';
import type { PostalAddress } from '@/lib/payments/storefront/wanted';
import type { Address } from '@/lib/services/shop/address';
import { type Article, describeGoods } from '@/lib/services/shop/goods';

export const fromPostal = (postal: PostalAddress): Address => ({
  name: [postal.first_name, postal.last_name].filter(Boolean).join(' ') || undefined,
  line1: postal.street_address,
  line2: postal.extended_address,
  city: postal.address_locality,
  region: postal.address_region,
  postal_code: postal.postal_code,
  country: postal.address_country,
});

/** The shop keeps a name whole, so its last word stands for the last name. */
export function toPostal({ name, line1, line2, city, region, postal_code, country }: Address): PostalAddress {
  const words = name?.split(' ') ?? [];
  return {
    first_name: words.slice(0, -1).join(' ') || undefined,
    last_name: words.at(-1),
    street_address: line1,
    extended_address: line2,
    address_locality: city,
    address_region: region,
    postal_code,
    address_country: country,
  };
}

export const pricedLine = ({ goods, quantity }: LineItem<Article>): PricedLine => ({
  id: goods.variant.id,
  title: describeGoods({ ...goods, returned: 0 }),
  quantity,
  unitMinor: goods.unitMinor,
});
