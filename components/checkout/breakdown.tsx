import type { ReactNode } from 'react';
import { formatMoney } from '@/lib/base/money';

interface Priced {
  breakdown: { label: string; amount_minor: number }[];
  total_minor: number;
  currency: string;
}

export function Breakdown({ quote: { breakdown, total_minor, currency } }: { quote: Priced }): ReactNode {
  return (
    <dl aria-label="Price" className="space-y-1 tabular-nums">
      {[...breakdown, { label: 'Total', amount_minor: total_minor }].map(({ label, amount_minor }, at) => (
        <div key={at} className="flex justify-between gap-4 last:border-t last:pt-1 last:font-semibold">
          <dt>{label}</dt>
          <dd>{formatMoney(amount_minor, currency)}</dd>
        </div>
      ))}
    </dl>
  );
}
