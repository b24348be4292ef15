import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DraftFields } from '@/components/forms/draft-fields';
import { type Draft, draftOf, type Problems } from '@/components/forms/fields';
import { readStay } from '@/components/forms/read-words';
import { useDateIn } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { PANEL } from '@/components/ui/card';
import { Form, TextField } from '@/components/ui/field';
import type { Address } from '@/components/ui/use-address';
import { LIMITS } from '@/lib/base/limits';
import { SEARCH_FIELDS, WISH_FIELDS } from './stay';

const EXAMPLES = [
  'A dog-friendly hotel in Eastshire',
  'A romantic weekend with good food',
  'Somewhere quiet for a wheelchair user',
];
const FIELDS = { ...SEARCH_FIELDS, ...WISH_FIELDS };
/** An empty value would leave the address, and the field would fall back to its usual one under the person's hands. */
const EMPTIED = '-';

type StayDraft = Draft<keyof typeof SEARCH_FIELDS> & Draft;

/** The page's one stay, which lives in the address. */
export function useStay(address: Address): StayDraft {
  const usual: Draft = { checkIn: useDateIn(60), checkOut: useDateIn(62) };
  return draftOf(FIELDS, (name) => (address.get(name) === EMPTIED ? '' : (address.get(name) ?? usual[name])));
}

interface Props {
  address: Address;
  problems: Problems;
  busy: boolean;
  onAsk(): void;
}

export function StayForm({ address, problems, busy, onAsk }: Props): ReactNode {
  const [draft, today] = [useStay(address), useDateIn(0)];
  const [words, setWords] = useState('');

  function amend(before: Partial<Draft>, after: Partial<Draft>): void {
    const changed = Object.keys(FIELDS).filter((name) => before[name] !== after[name]);
    address.amend(Object.fromEntries(changed.map((name) => [name, after[name] === '' ? EMPTIED : after[name]])));
  }

  /** Only the fields about which the words now say something else are touched, so a correction stays. */
  function type(next: string): void {
    amend(readStay(words, today), readStay(next, today));
    setWords(next);
  }

  return (
    <Form aria-label="Describe a stay" className={`${PANEL} space-y-3 p-4`} onSubmit={onAsk}>
      <TextField
        label="What are you looking for?"
        hint="Your words fill in the form below, and only the form counts."
        maxLength={LIMITS.assistantMessageLength}
        value={words}
        onChange={type}
      />
      {[SEARCH_FIELDS, WISH_FIELDS].map((fields, at) => (
        <DraftFields key={at} {...{ fields, draft, problems }} onChange={(next) => amend(draft, next)} />
      ))}
      <div className="flex flex-wrap items-center gap-1.5 text-muted text-xs">
        <Button type="submit" variant="primary" icon={Search} busy={busy} className="text-sm max-sm:w-full sm:mr-2">
          Ask the curator
        </Button>
        Or try
        {EXAMPLES.map((example) => (
          <Button key={example} small type="submit" onClick={() => type(example)}>
            {example}
          </Button>
        ))}
      </div>
    </Form>
  );
}
