import clsx from 'clsx';
import { KeyRound, MessagesSquare, SendHorizontal, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { CHOICE } from '@/components/ui/card';
import { CONTROL, Form } from '@/components/ui/field';
import { Empty } from '@/components/ui/states';
import { LIMITS } from '@/lib/base/limits';
import { EntryView } from './entry-view';
import { EXAMPLES } from './examples';
import { passPlaces } from './passes';
import { type Driver, useConversation } from './use-conversation';

export function Chat({ driver }: { driver: Driver }): ReactNode {
  const { entries, busy, send, answer, stop, reissue } = useConversation(driver);
  const [draft, setDraft] = useState('');
  const [end, field] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const passes = passPlaces(entries);
  const last = entries.at(-1);
  const isAsking = last?.kind === 'card' && last.status === 'open';

  useEffect(() => {
    if (entries.length > 0 || busy) end.current?.scrollIntoView({ block: 'nearest' });
  }, [entries, busy]);

  function submit(): void {
    if (busy || !draft.trim()) return;
    send(draft.trim());
    setDraft('');
  }

  function choose(example: string): void {
    send(example);
    // The button is about to go. On a touch screen, focusing the field would raise the keyboard over the answer.
    if (matchMedia('(pointer: fine)').matches) field.current?.focus({ preventScroll: true });
  }

  return (
    <>
      {!last && (
        <Empty icon={MessagesSquare} title="Nothing asked yet">
          Type a request, or start from one of these.
        </Empty>
      )}
      <div role="log" aria-label="Messages" className={clsx('space-y-2.5', last && 'p-4')}>
        {entries.map((entry, index) => (
          <EntryView key={index} entry={entry} pass={passes.get(entry)} onAnswer={answer} />
        ))}
      </div>
      {reissue && !busy && (
        <div className="px-4 pb-4">
          <Button icon={KeyRound} onClick={reissue}>
            Give it a new token
          </Button>
        </div>
      )}
      {!last && (
        <ul aria-label="Suggestions" className="grid gap-2 px-4 pb-4 sm:grid-cols-2">
          {EXAMPLES.map((example) => (
            <li key={example} className="grid">
              <button type="button" className={clsx(CHOICE, 'px-3 py-2')} onClick={() => choose(example)}>
                {example}
              </button>
            </li>
          ))}
        </ul>
      )}
      <Form onSubmit={submit} className="sticky bottom-0 flex gap-2 rounded-b-lg border-t bg-surface p-3">
        <input
          ref={field}
          aria-label="Message"
          disabled={isAsking}
          placeholder={
            isAsking ? 'Correct the card and confirm it' : busy ? 'The agent is working…' : 'What do you need?'
          }
          autoComplete="off"
          maxLength={LIMITS.assistantMessageLength}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          className={clsx(CONTROL, 'h-9')}
        />
        {busy && (
          <Button icon={Square} onClick={stop}>
            Stop
          </Button>
        )}
        <Button type="submit" variant="primary" icon={SendHorizontal} busy={busy && !isAsking} disabled={isAsking}>
          Send
        </Button>
      </Form>
      <div ref={end} className="scroll-mb-6" />
    </>
  );
}
