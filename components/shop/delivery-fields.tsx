import { type ReactNode, useEffect, useState } from 'react';
import { problemAt } from '@/components/api/refusal-wording';
import { keepInTab, keptInTab } from '@/components/api/tab-storage';
import { SelectField, TextField } from '@/components/ui/field';
import type { RefusalError } from '@/lib/base/refusal';
import type { InputOf } from '@/lib/runtime/page-types';

const STORE = 'delivery';
const SAMPLE = {
  name: 'Alex Sample',
  line1: '1 Sample Street',
  city: 'Madrid',
  postal_code: '28001',
  country: 'ES',
  option: 'standard',
  code: '',
};

type Typed = typeof SAMPLE;

export const DELIVERY_PATHS: Record<keyof Typed, string> = {
  name: 'shipping_address.name',
  line1: 'shipping_address.line1',
  city: 'shipping_address.city',
  postal_code: 'shipping_address.postal_code',
  country: 'shipping_address.country',
  option: 'shipping_option',
  code: 'discount_code',
};

interface Delivery {
  typed: Typed;
  change(field: keyof Typed, value: string): void;
}

/** Kept in the tab, so that it outlasts a reload and no link holds a person's address. */
export function useDelivery(): Delivery {
  const [typed, setTyped] = useState(SAMPLE);
  useEffect(() => setTyped({ ...SAMPLE, ...(keptInTab(STORE) as Partial<Typed> | undefined) }), []);
  return {
    typed,
    change(field, value) {
      const next = { ...typed, [field]: value };
      setTyped(next);
      keepInTab(STORE, next);
    },
  };
}

export function termsOf({ option, code, name, postal_code, ...place }: Typed): Omit<InputOf<'quote_cart'>, 'items'> {
  return {
    shipping_address: { name: name.trim() || undefined, ...place, postal_code: postal_code.trim() || undefined },
    shipping_option: option === 'express' ? 'express' : 'standard',
    discount_code: code.trim() || undefined,
  };
}

/** Cells of a grid with two columns. */
export function DeliveryFields({
  typed,
  change,
  refusal,
}: Delivery & { refusal: RefusalError | undefined }): ReactNode {
  const bound = (field: keyof Typed) => ({
    value: typed[field],
    problem: problemAt(refusal, DELIVERY_PATHS[field]),
    onChange: (value: string) => change(field, value),
  });
  return (
    <>
      <TextField label="Name" {...bound('name')} />
      <TextField label="Street" {...bound('line1')} />
      <TextField label="City" {...bound('city')} />
      <TextField label="Postal code" {...bound('postal_code')} />
      <TextField label="Country code" maxLength={2} {...bound('country')} />
      <SelectField label="Shipping" {...bound('option')}>
        <option value="standard">Standard</option>
        <option value="express">Express</option>
      </SelectField>
      <TextField label="Discount code" placeholder="None" {...bound('code')} />
    </>
  );
}
