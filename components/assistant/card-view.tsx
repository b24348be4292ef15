import { type ReactNode, useState } from 'react';
import { DraftFields } from '@/components/forms/draft-fields';
import { type Draft, isSound, problemsIn } from '@/components/forms/fields';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/field';
import { formatDate } from '@/components/ui/format';
import type { Card } from './agent';

export type OnAnswer = (draft?: Draft) => void;

/** The message field is shut while a card is open. */
const takeFocus = (form: HTMLFormElement | null): void => form?.focus({ preventScroll: true });

export function OpenCard({ card, onAnswer }: { card: Card; onAnswer: OnAnswer }): ReactNode {
  const { title, fields } = card;
  const [draft, setDraft] = useState(card.draft);
  const [wasTried, setTried] = useState(false);
  return (
    <Form
      ref={takeFocus}
      tabIndex={-1}
      aria-label={title}
      className="space-y-3 rounded-md border border-accent bg-canvas p-3 outline-none"
      onSubmit={() => (isSound(fields, draft) ? onAnswer(draft) : setTried(true))}
    >
      <p>
        <span className="font-semibold">{title}.</span>{' '}
        <span className="text-muted">Only what this card says counts.</span>
      </p>
      <DraftFields
        {...{ fields, draft }}
        problems={wasTried ? problemsIn(fields, draft) : card.problems}
        onChange={setDraft}
      />
      <div className="flex gap-2">
        <Button type="submit" variant="primary">
          Confirm
        </Button>
        <Button onClick={() => onAnswer()}>Something else</Button>
      </div>
    </Form>
  );
}

export function ClosedCard({
  card: { title, fields, draft },
  isConfirmed,
}: {
  card: Card;
  isConfirmed: boolean;
}): ReactNode {
  const terms = Object.entries(fields).flatMap(([name, { label, type, options }]) => {
    const value = draft[name];
    if (!value || value === '0') return [];
    return type === 'tick'
      ? label
      : `${label.replace(' (optional)', '')}: ${options?.[value] ?? (type === 'date' ? formatDate(value) : value)}`;
  });
  return (
    <div className="wrap-anywhere rounded-md border px-3 py-2">
      <span className="font-semibold">{title}</span> {!isConfirmed && <Badge>Set aside</Badge>}
      {isConfirmed && <p className="text-muted">{terms.join(' · ')}</p>}
    </div>
  );
}
