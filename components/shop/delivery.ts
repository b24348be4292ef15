import { type Draft, defineFields } from '@/components/forms/fields';
import type { InputOf } from '@/lib/runtime/page-types';

export const DELIVERY_FIELDS = defineFields({
  name: { label: 'Name', usual: 'Alex Sample', path: 'shipping_address.name' },
  line1: { label: 'Street', usual: '1 Sample Street', path: 'shipping_address.line1' },
  city: { label: 'City', usual: 'Madrid', path: 'shipping_address.city' },
  postal_code: { label: 'Postal code', usual: '28001', isOptional: true, path: 'shipping_address.postal_code' },
  country: { label: 'Country code', usual: 'ES', path: 'shipping_address.country' },
  option: { label: 'Shipping', options: { standard: 'Standard', express: 'Express' } },
  code: { label: 'Discount code', isOptional: true, path: 'discount_code' },
});

export function termsOf({
  option,
  code,
  name,
  line1,
  city,
  postal_code,
  country,
}: Draft<keyof typeof DELIVERY_FIELDS>): Omit<InputOf<'quote_cart'>, 'items'> {
  return {
    shipping_address: {
      name: name.trim() || undefined,
      line1,
      city,
      postal_code: postal_code.trim() || undefined,
      country,
    },
    shipping_option: option === 'express' ? 'express' : 'standard',
    discount_code: code.trim() || undefined,
  };
}
