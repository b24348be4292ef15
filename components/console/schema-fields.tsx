import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { CodeField, SelectField, TextField } from '@/components/ui/field';
import { choicesOf, type Draft, draftOf, fieldsOf, itemsOf, kindOf, type Schema } from './draft';

export const isCredentialName = (name: string): boolean => /(^|_)(jws|token)$|(Jws|Token)$/.test(name);

interface ValueProps {
  schema: Schema;
  draft: Draft | undefined;
  onChange(draft: Draft): void;
}

type FieldProps = ValueProps & { name: string; optional?: boolean };

function ListItems({ name, schema, draft, onChange }: FieldProps): ReactNode {
  const [items, itemSchema] = [itemsOf(draft), schema.items ?? {}];
  return (
    <>
      {items.map((item, index) => (
        <div key={index} className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-1">
          <SchemaField
            name={`${name}[${index}]`}
            schema={itemSchema}
            draft={item}
            onChange={(next) => onChange(items.with(index, next))}
          />
          <Button
            small
            variant="quiet"
            icon={Trash2}
            className="mt-7"
            aria-label={`Remove ${name}[${index}]`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        small
        icon={Plus}
        disabled={items.length === schema.maxItems}
        onClick={() => onChange([...items, draftOf(itemSchema)])}
      >
        Add to {name}
      </Button>
    </>
  );
}

function SchemaField(props: FieldProps): ReactNode {
  const { name, optional, schema, draft, onChange } = props;
  const kind = kindOf(schema);
  const label = (
    <>
      <span className="font-mono">{name}</span>
      {optional && <span className="font-normal text-muted text-xs"> optional</span>}
    </>
  );

  if (kind === 'object' || kind === 'list') {
    return (
      <fieldset className="min-w-0 space-y-3 rounded-md border px-3 pt-1 pb-3">
        <legend className="mb-0 px-1 font-medium text-[0.8125rem]">{label}</legend>
        {schema.description && <p className="text-muted text-xs">{schema.description}</p>}
        {kind === 'object' ? <SchemaFields {...props} /> : <ListItems {...props} />}
      </fieldset>
    );
  }

  const field = { label, hint: schema.description, value: typeof draft === 'string' ? draft : '', onChange };
  if (kind === 'json') return <CodeField rows={3} placeholder="JSON" {...field} />;
  if (kind === 'text') return <TextField type={isCredentialName(name) ? 'password' : 'text'} {...field} />;
  return <SelectField options={[['', 'Not set'], ...choicesOf(schema).map(String)]} {...field} />;
}

/** A field for each property of an object's schema, to any depth. */
export function SchemaFields({ schema, draft, onChange }: ValueProps): ReactNode {
  const fields = fieldsOf(draft);
  return (
    <div className="@container">
      <div className="grid gap-3 @md:grid-cols-2 [&>fieldset]:col-span-full">
        {Object.entries(schema.properties ?? {}).map(([name, field]) => (
          <SchemaField
            key={name}
            name={name}
            optional={!schema.required?.includes(name)}
            schema={field}
            draft={fields[name]}
            onChange={(next) => onChange({ ...fields, [name]: next })}
          />
        ))}
      </div>
    </div>
  );
}
