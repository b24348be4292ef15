import { useMutation } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { Failure } from './states';

interface Props {
  trigger: ReactElement;
  question: string;
  consequence: ReactNode;
  /** The confirming button's text. */
  verb: string;
  action(): Promise<unknown>;
}

/** Asks before something that cannot be undone. */
export function Confirm({ trigger, question, consequence, verb, action }: Props): ReactNode {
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
