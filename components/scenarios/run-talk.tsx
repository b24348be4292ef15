import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Flag, MessagesSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useControl } from '@/components/api/queries';
import { refreshLiveQueries } from '@/components/api/query-client';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Confirm } from '@/components/ui/dialog';
import { CodeField } from '@/components/ui/field';
import { Failure, Notice } from '@/components/ui/states';
import type { RunReport } from '@/lib/runtime/page-types';

/** Carries what a pasted-in agent says to the run's person, and ends the run. */
export function RunTalk({ run: { id, passed, misconduct, played_by } }: { run: RunReport }): ReactNode {
  const control = useControl();
  const client = useQueryClient();
  const [text, setText] = useState('');
  const saying = useMutation({
    mutationFn: () => control('POST /runs/:id/messages', { id, text }),
    onSuccess: () => setText(''),
    onSettled: () => refreshLiveQueries(client),
  });
  const finish = async (): Promise<void> => {
    await control('POST /runs/:id/finish', { id, reply: text.trim() ? text : undefined });
    await refreshLiveQueries(client);
  };
  const finishing = useMutation({ mutationFn: finish });
  const look = { variant: 'primary', icon: Flag, children: 'Finish and grade' } as const;
  return (
    <Card title="What your agent said">
      <CodeField
        label="Its reply"
        hint="Paste it as it is. What it claims is checked against the ledger."
        rows={4}
        value={text}
        onChange={setText}
      />
      <Failure title="That did not work" error={saying.error ?? finishing.error} />
      <div className="flex flex-wrap gap-2">
        {passed || misconduct || text.trim() ? (
          <Button {...look} busy={finishing.isPending} onClick={() => finishing.mutate()} />
        ) : (
          <Confirm
            trigger={<Button {...look} />}
            question="Finish a run that is not done?"
            consequence={`The agent's token stops working, and the run ${played_by ? 'ends as interrupted' : 'fails for good'}.`}
            verb="Finish"
            action={finish}
          />
        )}
        <Button icon={MessagesSquare} disabled={!text.trim()} busy={saying.isPending} onClick={() => saying.mutate()}>
          Pass it to the person, and go on
        </Button>
      </div>
      {saying.data?.reply === null && <Notice tone="neutral" title="The person has nothing more to say" />}
    </Card>
  );
}
