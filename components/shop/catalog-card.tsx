import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useId, useRef, useState } from 'react';
import { failureOf, reach } from '@/components/api/http';
import { useControl, useOwned } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Confirm } from '@/components/ui/dialog';
import { Checkbox, Form, LABEL, TextField } from '@/components/ui/field';
import { Failure, Notice, QueryView } from '@/components/ui/states';
import { describeBytes } from '@/lib/base/bytes';
import { queryString } from '@/lib/base/control-request';
import { counted } from '@/lib/base/counted';
import { tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { formatMoney } from '@/lib/base/money';
import type { ControlOutput } from '@/lib/runtime/page-types';

type Read = ControlOutput<'PUT /catalog'>;

interface Pricing {
  currency: string;
  minor_units: boolean;
  tax_included: boolean;
}

interface Upload {
  file: File;
  pricing: Pricing;
}

const CONSEQUENCE =
  'The present catalogue is replaced, the cart is emptied and open quotes are withdrawn. Orders stand.';

const sizeOf = ({ products, variants }: Pick<Read, 'products' | 'variants'>): string =>
  `${counted(products, 'product')} in ${counted(variants, 'variant')}`;

async function send(basePath: string, { file, pricing }: Upload, preview: boolean): Promise<Read> {
  if (file.size > LIMITS.catalogBytes)
    throw new Error(`The file is larger than the limit of ${describeBytes(LIMITS.catalogBytes)}.`);
  const query = queryString({ ...pricing, currency: pricing.currency.trim() || undefined, preview });
  const response = await reach(`${basePath}/api/control/catalog${query}`, { method: 'PUT', body: file });
  const answer = tryParseJson(await response.text());
  if (!response.ok || answer === undefined) throw failureOf(response, answer);
  return answer as Read;
}

function Preview({ read }: { read: Read }): ReactNode {
  const { preview = [], warnings, variants, price_range: range } = read;
  const ends = [...new Set([range.min_minor, range.max_minor])].map((minor) => formatMoney(minor, range.currency));
  return (
    <>
      <p className="font-medium">
        Read {sizeOf(read)}, at {ends.join(' to ')}.
        {variants > preview.length && ` These are the first ${preview.length}.`}
      </p>
      <ul aria-label="Preview" className="divide-y text-xs">
        {preview.map(({ id, title, price_minor, currency, stock }) => (
          <li key={id} className="flex justify-between gap-3 py-1.5">
            <span className="wrap-anywhere min-w-0">
              {title} <code className="block text-muted">{id}</code>
            </span>
            <span className="shrink-0 tabular-nums">
              {formatMoney(price_minor, currency)}
              {stock !== null && `, ${stock} in stock`}
            </span>
          </li>
        ))}
      </ul>
      {warnings.length > 0 && (
        <Notice tone="warn" title={counted(warnings.length, 'warning')}>
          <ul className="wrap-anywhere space-y-1.5 text-xs">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}

export function CatalogCard({ onReplaced }: { onReplaced(): void }): ReactNode {
  const [{ basePath }, control, fileId] = [useSandbox(), useControl(), useId()];
  const standing = useOwned('GET /catalog', {});
  const [file, setFile] = useState<File>();
  const [pricing, setPricing] = useState<Pricing>({ currency: '', minor_units: false, tax_included: false });
  const reading = useMutation({ mutationFn: (upload: Upload) => send(basePath, upload, true) });
  const { data: read, variables: upload } = reading;
  const isCurrent = upload !== undefined && upload.file === file && upload.pricing === pricing;
  const picker = useRef<HTMLInputElement>(null);

  function forgetFile(): void {
    if (picker.current) picker.current.value = '';
    setFile(undefined);
  }

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    if (chosen) reading.mutate({ file: chosen, pricing });
  }

  function tick(change: Partial<Pricing>): void {
    const next = { ...pricing, ...change };
    setPricing(next);
    if (file) reading.mutate({ file, pricing: next });
  }

  async function replace(replacing: Promise<unknown>): Promise<void> {
    await replacing;
    forgetFile();
    onReplaced();
  }

  return (
    <Card
      title="Catalogue"
      description="Upload a Shopify or WooCommerce export, a Google or OpenAI feed, or CSV with id, title and price."
    >
      <QueryView query={standing} what="the catalogue">
        {(now) => (
          <div className="flex flex-wrap items-center justify-between gap-2">
            <p>
              {now.sample ? 'The sample' : 'Your own'}: {sizeOf(now)}, in {now.currency}.
            </p>
            {!now.sample && (
              <Confirm
                trigger={<Button small>Restore the sample</Button>}
                question="Restore the sample catalogue?"
                consequence={CONSEQUENCE}
                verb="Restore"
                action={() => replace(control('DELETE /catalog'))}
              />
            )}
          </div>
        )}
      </QueryView>
      <Form aria-label="Upload a catalogue" className="grid grid-cols-2 gap-3" onSubmit={() => choose(file)}>
        <div className="col-span-2">
          <label htmlFor={fileId} className={LABEL}>
            Catalogue file
          </label>
          <input
            id={fileId}
            ref={picker}
            type="file"
            accept=".csv,.tsv,.txt,.xml,.jsonl,.ndjson,.json,.gz"
            className="w-full file:mr-3 file:rounded-md file:border file:border-edge file:bg-surface file:px-2.5 file:py-1.5 file:font-medium"
            // Otherwise choosing the same file again, once it is corrected, would be no change.
            onClick={forgetFile}
            onChange={(event) => choose(event.target.files?.[0])}
          />
        </div>
        <TextField
          label="Currency"
          placeholder="As the file says"
          maxLength={3}
          value={pricing.currency}
          onChange={(currency) => setPricing({ ...pricing, currency })}
        />
        <Button type="submit" className="self-end" disabled={!file} busy={reading.isPending}>
          Preview
        </Button>
        <div className="col-span-2 grid gap-1">
          <Checkbox
            label="Prices are in minor units, such as cents"
            checked={pricing.minor_units}
            onChange={(minor_units) => tick({ minor_units })}
          />
          <Checkbox
            label="Prices include tax"
            checked={pricing.tax_included}
            onChange={(tax_included) => tick({ tax_included })}
          />
        </div>
      </Form>
      {isCurrent && <Failure title="The file was not read" error={reading.error} />}
      {isCurrent && read && (
        <>
          <Preview read={read} />
          <Confirm
            trigger={<Button variant="primary">Use this catalogue</Button>}
            question={`Sell these ${sizeOf(read)}?`}
            consequence={CONSEQUENCE}
            verb="Replace"
            action={() => replace(send(basePath, upload, false))}
          />
        </>
      )}
    </Card>
  );
}
