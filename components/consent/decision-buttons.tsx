import clsx from 'clsx';
import { Check, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';

export type Decision = 'approve' | 'deny';

/** Longer than a double click, and than it takes to stop a click that was meant for the page. */
const ARMING_MS = 600;

const CHOICES = [
  { decision: 'deny', title: 'Cancel', icon: X },
  { decision: 'approve', title: 'Approve', icon: Check },
] as const;

interface Props {
  sending: Decision | undefined;
  onDecide(decision: Decision): void;
}

/** Two buttons of equal weight, which take no press until the request has been in view for a moment. */
export function DecisionButtons({ sending, onDecide }: Props): ReactNode {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    // The click that brings a hidden tab forward must not decide either.
    function rearm(): void {
      clearTimeout(timer);
      setArmed(false);
      if (!document.hidden) timer = window.setTimeout(() => setArmed(true), ARMING_MS);
    }
    rearm();
    document.addEventListener('visibilitychange', rearm);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', rearm);
    };
  }, []);

  const ready = armed && !sending;
  return CHOICES.map(({ decision, title, icon }) => (
    <Button
      key={decision}
      icon={icon}
      busy={sending === decision}
      aria-disabled={!ready}
      className={clsx('h-10', !armed && 'opacity-60')}
      onClick={() => onDecide(decision)}
    >
      {title}
    </Button>
  ));
}
