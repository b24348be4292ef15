import clsx from 'clsx';
import { Check, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { SandboxLink, useSandbox } from '@/components/sandbox/sandbox-provider';
import { TINT } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Failure } from '@/components/ui/states';
import { TourStage } from './tour-stage';
import { type Tour, useTour } from './use-tour';

function Progress({ steps, at }: Pick<Tour, 'steps' | 'at'>): ReactNode {
  const current = steps[at];
  return (
    <ol aria-label="Steps" className="flex items-center gap-2 md:gap-3">
      {steps.map((step, index) => (
        <li
          key={step.title}
          aria-current={step === current ? 'step' : undefined}
          className="flex items-center gap-2 not-last:grow not-last:after:h-px not-last:after:grow not-last:after:bg-line md:after:ml-1"
        >
          <span
            className={clsx(
              'grid size-6 shrink-0 place-items-center rounded-full font-semibold text-xs',
              step === current ? 'bg-accent text-on-accent' : TINT[index < at ? 'good' : 'neutral'],
            )}
          >
            {index < at ? <Check role="img" aria-label="Done" strokeWidth={3} className="size-3.5" /> : index + 1}
          </span>
          <span className={clsx('whitespace-nowrap font-medium', step !== current && 'text-muted max-md:sr-only')}>
            {step.title}
          </span>
        </li>
      ))}
    </ol>
  );
}

export function TourCard({ onRestart }: { onRestart(): void }): ReactNode {
  const { isOwner } = useSandbox();
  const tour = useTour();
  const current = tour.steps[tour.at];
  // Anyone may search. Every later step needs the owner's mandate.
  const mayGoOn = isOwner || current === tour.steps[0];
  const restart = (
    <Button
      small
      variant="quiet"
      icon={RotateCcw}
      className="-my-1"
      onClick={() => {
        tour.restart();
        onRestart();
      }}
    >
      Start again
    </Button>
  );

  return (
    <Card title="The one-minute tour" actions={tour.at > 0 && restart}>
      {!isOwner && <OwnerPrompt to="take the whole tour" />}
      <Progress steps={tour.steps} at={tour.at} />
      {/* One button serves every step, so it keeps the focus and its place. */}
      <div className="flex min-h-15 flex-wrap items-center justify-between gap-x-6 gap-y-3 rounded-md bg-sunken px-4 py-3">
        <p aria-live="polite" className="flex-1 basis-72 text-[0.9375rem]">
          {current?.explanation ?? (
            <>
              That is the whole loop. Now <SandboxLink to="/connect">connect your own agent</SandboxLink>, or open an
              entry below and tamper with a copy.
            </>
          )}
        </p>
        {current && (
          <Button
            variant={isOwner ? 'primary' : 'secondary'}
            busy={tour.busy}
            disabled={!mayGoOn}
            aria-disabled={tour.isBlocked}
            onClick={current.run}
          >
            {current.button}
          </Button>
        )}
      </div>
      <Failure title="This step failed" error={tour.error} />
      <TourStage tour={tour} />
    </Card>
  );
}
