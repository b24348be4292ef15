import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import { Button } from './button';
import { Failure } from './states';

const CENTRED = 'inset-x-3 top-[6dvh] mx-auto max-h-[88dvh] rounded-xl border';
const SHAPES = {
  narrow: `${CENTRED} max-w-lg`,
  wide: `${CENTRED} max-w-5xl`,
  drawer: 'inset-y-0 left-0 w-72 border-r',
};

interface Props extends Pick<Radix.DialogProps, 'open' | 'onOpenChange' | 'children'> {
  title: string;
  description: ReactNode;
  /** The button that opens it, and that gets the focus back. */
  trigger?: ReactElement;
  shape?: keyof typeof SHAPES;
}

/** Close comes first and so takes the first focus: a stray Enter confirms nothing. */
export function Dialog({ title, description, trigger, shape = 'narrow', children, ...state }: Props): ReactNode {
  const close = useRef<HTMLButtonElement>(null);
  return (
    <Radix.Root {...state}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        {/* A click, not a press, so that the second half of the double click that opened it can be told apart. */}
        <Radix.Overlay
          className="fixed inset-0 z-40 bg-scrim"
          onClick={({ detail }) => detail <= 1 && close.current?.click()}
        />
        <Radix.Content
          onPointerDownOutside={(event) => event.preventDefault()}
          className={clsx('fixed z-40 flex flex-col gap-4 overflow-y-auto bg-surface p-5 shadow-2xl', SHAPES[shape])}
        >
          <div className="flex items-start justify-between gap-4">
            <div className="min-w-0">
              <Radix.Title className="font-semibold text-base">{title}</Radix.Title>
              <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>
            </div>
            <Radix.Close asChild>
              <Button ref={close} small variant="quiet" icon={X} aria-label="Close" />
            </Radix.Close>
          </div>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ConfirmProps {
  trigger: ReactElement;
  question: string;
  consequence: ReactNode;
  /** The confirming button's text. */
  verb: string;
  action(): Promise<unknown>;
}

/** Asks before something that cannot be undone. */
export function Confirm({ trigger, question, consequence, verb, action }: ConfirmProps): ReactNode {
  const [open, setOpen] = useState(false);
  const acting = useMutation({ mutationFn: action, onSuccess: () => setOpen(false) });
  return (
    <Dialog trigger={trigger} title={question} description={consequence} open={open} onOpenChange={setOpen}>
      <Failure title="That did not work" error={acting.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={() => setOpen(false)}>Cancel</Button>
        <Button variant="danger" busy={acting.isPending} onClick={() => acting.mutate()}>
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
