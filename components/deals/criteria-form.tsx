import { type ReactNode, useState } from 'react';
import { OperationOutcome } from '@/components/api/operation-outcome';
import { useOperation } from '@/components/api/use-operation';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form, type Option, SelectField, TextField } from '@/components/ui/field';
import { SAMPLE_LANGUAGES } from './samples';

const LANGUAGES = Object.entries(SAMPLE_LANGUAGES).map(([code, { name }]): Option => [code, `${name} (${code})`]);

export function CriteriaForm({ onCreated }: { onCreated(dealId: string): void }): ReactNode {
  const [items, setItems] = useState('3');
  const [sources, setSources] = useState('2');
  const [language, setLanguage] = useState('en');
  const creating = useOperation('deals', 'create_deal', 'anonymous');

  function create(): void {
    const criteria = {
      requiredItemCount: Number(items),
      sourcesRequired: Number(sources) > 0,
      minSourceCount: Number(sources),
      outputLanguage: language,
    };
    creating.mutate({ criteria }, { onSuccess: ({ output }) => output && onCreated(output.dealId) });
  }

  return (
    <Card title="New deal" description="As the buyer, say what counts as done.">
      <Form className="grid grid-cols-2 gap-3" onSubmit={create}>
        <TextField label="Items, exactly" type="number" min={1} value={items} onChange={setItems} />
        <TextField label="Sources, at least" type="number" min={0} value={sources} onChange={setSources} />
        <SelectField
          label="Language"
          className="col-span-2"
          value={language}
          onChange={setLanguage}
          options={LANGUAGES}
        />
        <Button type="submit" variant="primary" className="col-span-2" busy={creating.isPending}>
          Create deal
        </Button>
      </Form>
      <OperationOutcome operation={creating} />
    </Card>
  );
}
