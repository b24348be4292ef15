import { ShieldQuestionMark, X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useAction, useOwned } from '@/components/api/queries';
import { Countdown, useSecondsUntil } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { Failure } from '@/components/ui/states';
import { LIMITS } from '@/lib/base/limits';
import type { ConsentOutcome } from '@/lib/runtime/page-types';
import { Asker, ConsentTerms } from './consent-terms';
import { DecisionButtons } from './decision-buttons';
import { describeAction, standingOf } from './wording';

const LINGER_MS = 3000;

interface Props {
  consent: ConsentOutcome;
  /** Whether the last poll listed it. */
  isPending: boolean;
  /** How many more are queued. */
  waiting: number;
  onClose(): void;
  onPutOff(): void;
}

/** One request. When it ends while others wait, the next is shown only on being asked for. */
export function ConsentModal({ consent, isPending, waiting, onClose, onPutOff }: Props): ReactNode {
  const id = consent.consent_id;
  const deciding = useAction('POST /consents/:id');
  const seconds = useSecondsUntil(consent.expires_at);
  const ended = deciding.isSuccess || (!deciding.isPending && (!isPending || seconds === 0));
  const elsewhere = useOwned('GET /consents/:id', ended && !deciding.isSuccess && { id });
  const known = deciding.data ?? elsewhere.data ?? consent;
  const status = known.status === 'pending' && seconds === 0 ? 'expired' : known.status;

  const panel = useRef<HTMLDivElement>(null);
  const [focusedBefore] = useState(() => document.activeElement);

  // The button that had the focus is gone.
  useEffect(() => {
    if (ended) panel.current?.focus();
  }, [ended]);

  useEffect(() => {
    if (!ended || waiting > 0) return;
    const timer = setTimeout(onClose, deciding.isSuccess ? 0 : LINGER_MS);
    return () => clearTimeout(timer);
  }, [ended, waiting, deciding.isSuccess, onClose]);

  return (
    <Radix.Root open onOpenChange={onPutOff}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 bg-scrim" />
        <Radix.Content
          ref={panel}
          role="alertdialog"
          // It interrupts typing, so the focus goes where no key decides anything.
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            panel.current?.focus();
          }}
          onCloseAutoFocus={() => {
            if (focusedBefore instanceof HTMLElement && document.activeElement === document.body) focusedBefore.focus();
          }}
          onInteractOutside={(event) => event.preventDefault()}
          className="fixed inset-x-3 top-[5dvh] z-50 mx-auto flex max-h-[90dvh] max-w-xl flex-col overflow-hidden rounded-xl border bg-surface shadow-2xl outline-none"
        >
          <div className="flex items-start gap-3 px-5 py-4">
            <ShieldQuestionMark className="size-10 shrink-0 rounded-lg bg-accent-soft p-2 text-accent" />
            <div className="min-w-0 flex-1">
              <Radix.Title className="font-semibold text-base">
                An agent asks to {describeAction(consent.action)}
              </Radix.Title>
              <Asker consent={consent} />
            </div>
            <Radix.Close asChild>
              <Button small variant="quiet" icon={X} aria-label="Decide later" title="Decide later" />
            </Radix.Close>
          </div>
          <div aria-hidden className="h-0.5 shrink-0 bg-line">
            <div
              className="h-full bg-accent ease-linear motion-safe:transition-[width] motion-safe:duration-1000"
              style={{ width: `${ended ? 0 : (100 * seconds) / LIMITS.consentSeconds}%` }}
            />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <div tabIndex={0} className="space-y-4 overflow-y-auto p-5 -outline-offset-2">
            <Radix.Description className="font-medium text-lg/snug">{consent.human_readable}</Radix.Description>
            <ConsentTerms consent={consent} />
          </div>
          <div className="space-y-3 border-t bg-canvas px-5 py-4">
            {!ended && <Failure title="Your decision was not recorded" error={deciding.error} />}
            <div className="flex justify-between gap-4 font-medium">
              <p role="status">
                {ended ? (
                  standingOf(status, known).sentence
                ) : (
                  <span className="text-muted">Nothing happens unless you approve.</span>
                )}
              </p>
              {!ended && <Countdown until={consent.expires_at} />}
            </div>
            <div className="grid grid-cols-2 gap-3">
              {ended ? (
                // Approve's place stays empty, so that a second click there lands on nothing.
                <Button className="h-10" onClick={onClose}>
                  {waiting > 0 ? 'Next request' : 'Close'}
                </Button>
              ) : (
                <DecisionButtons
                  sending={deciding.isPending ? deciding.variables.decision : undefined}
                  onDecide={(decision) => deciding.mutate({ id, decision })}
                />
              )}
            </div>
            <p aria-live="polite" className="text-center text-muted text-xs">
              {waiting === 0 ? 'No other request is waiting.' : `${waiting} more waiting.`}
            </p>
          </div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
