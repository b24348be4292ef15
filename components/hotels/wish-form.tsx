import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { PANEL } from '@/components/ui/card';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { draftOf, type Stay, StayFields, stayOf } from './stay-fields';

const EXAMPLES = [
  { intent: 'A dog-friendly hotel in Eastshire', dogs: '1' },
  { intent: 'A romantic weekend with good food', dogs: '0' },
  { intent: 'Somewhere quiet for a wheelchair user', dogs: '0' },
] as const;

interface Props {
  initial: Stay;
  busy: boolean;
  onAsk(intent: string, stay: Stay): void;
}

export function WishForm({ initial, busy, onAsk }: Props): ReactNode {
  const [intent, setIntent] = useState('');
  const [draft, setDraft] = useState(draftOf(initial));

  function tryExample(example: (typeof EXAMPLES)[number]): void {
    const next = { ...draft, dogs: example.dogs };
    setIntent(example.intent);
    setDraft(next);
    onAsk(example.intent, stayOf(next));
  }

  return (
    <Form
      aria-label="Describe a stay"
      className={`${PANEL} space-y-3 p-4`}
      onSubmit={() => onAsk(intent.trim() || 'A place to stay', stayOf(draft))}
    >
      <div className="flex flex-wrap items-end gap-3">
        <TextField
          label="What are you looking for?"
          placeholder="A place to stay"
          className="grow-[20] basis-72"
          value={intent}
          onChange={setIntent}
        />
        <StayFields draft={draft} onChange={setDraft} />
      </div>
      <div className="flex flex-wrap items-center gap-1.5 text-muted text-xs">
        <Button
          type="submit"
          variant="primary"
          icon={Search}
          busy={busy}
          className="text-sm max-sm:mb-1.5 max-sm:w-full sm:mr-2"
        >
          Ask the curator
        </Button>
        Or try
        {EXAMPLES.map((example) => (
          <Button key={example.intent} small onClick={() => tryExample(example)}>
            {example.intent}
          </Button>
        ))}
      </div>
    </Form>
  );
}
