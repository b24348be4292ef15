import type { ReactNode } from 'react';
import { useControl } from '@/components/api/queries';
import { Button } from '@/components/ui/button';
import { Confirm } from '@/components/ui/dialog';

export function RevokeButton({
  kind,
  id,
  subject,
}: {
  kind: 'mandate' | 'token';
  id: string;
  subject: string;
}): ReactNode {
  const control = useControl();
  return (
    <Confirm
      trigger={<Button small>Revoke</Button>}
      question={`Revoke this ${kind}?`}
      consequence={`Every copy of it stops working at once for “${subject}”. This cannot be undone.`}
      verb={`Revoke ${kind}`}
      action={() => control(`DELETE /${kind}s/:id`, { id })}
    />
  );
}
