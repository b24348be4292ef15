import { FastForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { useControl } from '@/components/api/queries';
import { Button } from '@/components/ui/button';
import { Confirm } from '@/components/ui/dialog';
import { formatInstant } from '@/components/ui/format';
import { SECOND_MS } from '@/lib/base/clock';

/** Moves the sandbox's clock to the moment when check-in opens, unless it is already past that. */
export function MoveClockButton({ opensAt }: { opensAt: string }): ReactNode {
  const control = useControl();
  async function move(): Promise<void> {
    const { now } = await control('POST /clock', { advance_seconds: 0 });
    const seconds = Math.ceil((Date.parse(opensAt) - Date.parse(now)) / SECOND_MS);
    if (seconds > 0) await control('POST /clock', { advance_seconds: seconds });
  }
  return (
    <Confirm
      trigger={<Button icon={FastForward}>Move the clock to check-in</Button>}
      question={`Move this sandbox's clock to ${formatInstant(opensAt)}?`}
      consequence="The clock never goes back. Quotes, tokens and mandates that end before then will have expired, and refunds follow the new time."
      verb="Move the clock"
      action={move}
    />
  );
}
