import { queryString } from '@/lib/base/control-request';
import { counted } from '@/lib/base/counted';
import { LIMITS } from '@/lib/base/limits';
import { describeMoney } from '@/lib/base/money';
import { readFileBytes } from '@/lib/base/read-file';
import type { ControlOutput } from '@/lib/control/route-types';
import { request } from '@/lib/harness/client';
import { operatorKey, type RemoteOptions, serverBase } from './control-client';
import { printable } from './terminal-text';
import { UsageError } from './usage-error';

interface CatalogOptions extends RemoteOptions {
  currency?: string;
  minorUnits?: boolean;
  taxIncluded?: boolean;
}

export async function catalog(file: string, options: CatalogOptions): Promise<void> {
  const { currency, minorUnits: minor_units, taxIncluded: tax_included } = options;
  const response = await request(
    `${serverBase(options)}/api/control/catalog${queryString({ currency, minor_units, tax_included })}`,
    {
      method: 'PUT',
      body: readFileBytes(file, LIMITS.catalogBytes, UsageError),
      headers: { 'content-type': 'application/octet-stream', authorization: `Bearer ${operatorKey(options)}` },
      redirect: 'error',
    },
  );
  const loaded = (await response.json()) as ControlOutput<'PUT /catalog'>;
  if (options.json) return console.log(JSON.stringify(loaded));
  for (const warning of loaded.warnings) console.error(printable(`Warning: ${warning}`));
  console.log(`The shop now sells ${counted(loaded.products, 'product')} in ${counted(loaded.variants, 'variant')}.`);
  const { min_minor, max_minor, currency: read } = loaded.price_range;
  const range = [...new Set([min_minor, max_minor])].map((minor) => describeMoney(minor, read)).join(' to ');
  console.log(`Prices: ${range}${tax_included ? ', with tax' : ''}.`);
}
