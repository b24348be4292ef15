import type { ReactNode } from 'react';
import { Fold } from '@/components/ui/fold';
import { Notice } from '@/components/ui/states';
import type { RefusalError } from '@/lib/base/refusal';
import { detailOf, problemAt, titleOf } from './refusal-wording';

interface Props {
  refusal: RefusalError | undefined;
  /** The paths of the inputs whose problems a form shows at its fields, and which need no notice. */
  fields?: string[] | undefined;
  /** Unfolds the agent's words, for a reader who is building one. */
  open?: boolean;
}

/** A refusal in a person's words, over the server's own, exactly as an agent gets them. */
export function RefusalNotice({ refusal, fields, open }: Props): ReactNode {
  if (!refusal || fields?.some((path) => problemAt(refusal, path))) return null;
  const { code, message, hint, step, retryable } = refusal;
  return (
    <Notice tone={retryable ? 'warn' : 'bad'} title={titleOf(refusal)}>
      {!open && <p className="empty:hidden">{detailOf(refusal)}</p>}
      <Fold summary="What an agent is told" open={open}>
        <p className="font-medium">
          Refused{step !== undefined && ` at check ${step}`}: <code>{code}</code>
        </p>
        <p>{message}</p>
        <p className="text-muted">{hint}</p>
      </Fold>
    </Notice>
  );
}
