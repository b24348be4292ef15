import { createContext, type ReactNode, useCallback, useContext, useState } from 'react';
import { usePagePath } from '@/components/sandbox/sandbox-provider';
import type { ConsentOutcome } from '@/lib/runtime/page-types';
import { ConsentModal } from './consent-modal';
import { usePendingConsents } from './use-consents';

const ReviewContext = createContext<(consent: ConsentOutcome) => void>(() => undefined);

/** Opens the modal on a request, even one that was put off. */
export function useReview(): (consent: ConsentOutcome) => void {
  return useContext(ReviewContext);
}

/** Queues the pending requests. The one on show stays until it is closed, whatever the poll says. */
export function ConsentProvider({ children }: { children: ReactNode }): ReactNode {
  const pending = usePendingConsents();
  const here = usePagePath();
  const [shown, setShown] = useState<ConsentOutcome>();
  // Closed or put off. A poll that was under way may still list them.
  const [passedIds, setPassedIds] = useState<string[]>([]);
  const shownId = shown?.consent_id;
  const waiting = pending.filter(({ consent_id }) => consent_id !== shownId && !passedIds.includes(consent_id));

  // An approval link jumps the queue.
  const next = waiting.find(({ consent_id }) => here === `/approvals/${consent_id}`) ?? waiting[0];
  if (!shown && next) setShown(next);

  const close = useCallback(() => {
    if (shownId) setPassedIds((ids) => [...ids, shownId]);
    setShown(undefined);
  }, [shownId]);

  function putOffAll(): void {
    setPassedIds((ids) => [...ids, ...waiting.map(({ consent_id }) => consent_id)]);
    close();
  }

  return (
    <ReviewContext value={setShown}>
      {children}
      {shown && (
        <ConsentModal
          key={shownId}
          consent={shown}
          isPending={pending.some(({ consent_id }) => consent_id === shownId)}
          waiting={waiting.length}
          onClose={close}
          onPutOff={putOffAll}
        />
      )}
    </ReviewContext>
  );
}
