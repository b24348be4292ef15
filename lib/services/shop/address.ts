import { z } from 'zod';
import { codeField, nameField } from '@/lib/kernel/input/fields';
import type { PostalAddress } from '@/lib/payments/storefront/wanted';

const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });

/** Intl also names UK, which would miss GB's tax, and groups such as EU. */
export const isCountry = (code: string): boolean =>
  /^[A-Z]{2}$/.test(code) && !['UK', 'EU', 'EZ', 'UN', 'ZZ', 'QO'].includes(code) && regions.of(code) !== undefined;

export const addressField = z
  .object({
    name: nameField('Who receives it.', 100).optional(),
    line1: nameField('Street and number.', 200),
    line2: nameField('Flat or floor.', 200).optional(),
    city: nameField('Town or city.', 100),
    region: nameField('State or province.', 100).optional(),
    postal_code: nameField('Where there is one.', 20).optional(),
    country: codeField('Two letters, such as GB.', /^[A-Z]{2}$/, 'a two-letter ISO 3166 code such as "GB"', 2),
  })
  .describe('As your person gave it.');

export const addressView = z.object({
  name: z.string().optional(),
  line1: z.string(),
  line2: z.string().optional(),
  city: z.string(),
  region: z.string().optional(),
  postal_code: z.string().optional(),
  country: z.string(),
});

export type Address = z.output<typeof addressView>;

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
