import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { PANEL } from '@/components/ui/card';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { problemWith, StayFields } from './stay-fields';
import type { PageStay } from './use-stay';

const EXAMPLES = [
  'A dog-friendly hotel in Eastshire',
  'A romantic weekend with good food',
  'Somewhere quiet for a wheelchair user',
];
const ANY_PLACE = 'A place to stay';
const LONGEST_WISH = 1000;

interface Props {
  /** The words in the address, which the field follows when they change. */
  asked: string | undefined;
  stay: PageStay;
  busy: boolean;
  onAsk(intent: string): void;
}

export function WishForm({ asked = '', stay, busy, onAsk }: Props): ReactNode {
  const [{ over, typed }, setWords] = useState({ over: asked, typed: asked });
  if (over !== asked) setWords({ over: asked, typed: asked });
  const problem = problemWith(stay.draft);

  function type(words: string): void {
    stay.follow(typed, words);
    setWords({ over: asked, typed: words });
  }

  function tryExample(example: string): void {
    type(example);
    onAsk(example);
  }

  return (
    <Form
      aria-label="Describe a stay"
      className={`${PANEL} space-y-3 p-4`}
      onSubmit={() => onAsk(typed.trim() || ANY_PLACE)}
    >
      <div className="flex flex-wrap items-end gap-3">
        <TextField
          label="What are you looking for?"
          placeholder={ANY_PLACE}
          maxLength={LONGEST_WISH}
          className="grow-[20] basis-72"
          value={typed}
          onChange={type}
        />
        <StayFields draft={stay.draft} onChange={stay.edit} />
      </div>
      <p role={problem && 'alert'} className={`text-xs ${problem ? 'text-bad' : 'text-muted'}`}>
        {problem ?? 'Your words fill in the dates and the party. Rooms are quoted for what these fields say.'}
      </p>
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
          <Button key={example} small onClick={() => tryExample(example)}>
            {example}
          </Button>
        ))}
      </div>
    </Form>
  );
}
