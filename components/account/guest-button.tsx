import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { signInAsGuest } from './sign-in-flow';

export function GuestButton({ next }: { next: string | null }): ReactNode {
  const entering = useMutation({ mutationFn: () => signInAsGuest(next) });
  return (
    <>
      <Button variant="primary" busy={entering.isPending || entering.isSuccess} onClick={() => entering.mutate()}>
        Start a guest sandbox
      </Button>
      {entering.error && (
        <p role="alert" className="order-last w-full text-bad">
          {entering.error.message}
        </p>
      )}
    </>
  );
}
