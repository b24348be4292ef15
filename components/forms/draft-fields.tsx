import type { ReactNode } from 'react';
import { AirportField } from '@/components/flights/airport-field';
import { Checkbox, SelectField, TextField } from '@/components/ui/field';
import type { Draft, FieldSpec, Fields, Problems } from './fields';

const MAX_TEXT = 200;

interface ControlProps {
  label: string;
  value: string;
  problem: string | undefined;
  onChange(value: string): void;
}

function Control({ field: { type, options }, ...control }: ControlProps & { field: FieldSpec }): ReactNode {
  const { label, value, onChange } = control;
  if (type === 'airport') return <AirportField {...control} />;
  if (type === 'tick')
    return <Checkbox label={label} checked={value !== ''} onChange={(isTicked) => onChange(isTicked ? 'yes' : '')} />;
  const className = type === 'count' ? 'grow basis-20' : 'grow basis-36';
  if (!options)
    return (
      <TextField
        type={type === 'date' ? type : undefined}
        inputMode={type === 'count' ? 'numeric' : undefined}
        maxLength={MAX_TEXT}
        className={className}
        {...control}
      />
    );
  const isLong = Object.values(options).some((title) => title.length > 30);
  const unlisted = Object.hasOwn(options, value) ? [] : [value];
  return (
    <SelectField
      className={isLong ? 'basis-full' : className}
      options={[...unlisted, ...Object.entries(options)]}
      {...control}
    />
  );
}

interface Props<Name extends string> {
  fields: Fields;
  draft: Draft<Name>;
  problems?: Problems | undefined;
  onChange(draft: Draft<Name>): void;
}

/** A row that wraps. */
export function DraftFields<Name extends string>({ fields, draft, problems, onChange }: Props<Name>): ReactNode {
  return (
    <div className="flex flex-wrap items-start gap-3">
      {Object.entries(fields).map(([name, field]) => (
        <Control
          key={name}
          field={field}
          label={field.label}
          value={draft[name as Name]}
          problem={problems?.[name]}
          onChange={(value) => onChange({ ...draft, [name]: value })}
        />
      ))}
    </div>
  );
}
