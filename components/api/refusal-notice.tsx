import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { RefusalError } from '@/lib/base/refusal';

/** The server's own words, exactly as an agent gets them. */
export function RefusalNotice({ refusal }: { refusal: RefusalError | undefined }): ReactNode {
  if (!refusal) return null;
  const { code, message, hint, step, retryable } = refusal;
  return (
    <Notice
      tone={retryable ? 'warn' : 'bad'}
      title={
        <>
          Refused{step !== undefined && ` at check ${step}`}: <code>{code}</code>
        </>
      }
    >
      <p>{message}</p>
      <p className="text-muted">{hint}</p>
    </Notice>
  );
}
