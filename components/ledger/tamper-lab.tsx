import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLive } from '@/components/api/queries';
import { Button } from '@/components/ui/button';
import { Checkbox, CodeField } from '@/components/ui/field';
import { prettyJson } from '@/components/ui/format';
import { Failure, QueryView } from '@/components/ui/states';
import { browserSuite } from '@/lib/crypto/browser-suite';
import type { Entry, KeysDocument } from '@/lib/ledger/entry';
import { TamperFinding } from './tamper-finding';
import { examine, type Forgery, sampleForgery } from './tampering';
import { useEntries } from './use-ledger';

function Examination({ forgery, keys }: { forgery: Forgery; keys: KeysDocument }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['forgery', forgery, keys],
    queryFn: () => examine(forgery, keys, browserSuite()),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (error) return <Failure title="The copy cannot be read" error={error} />;
  return data && <TamperFinding original={forgery.original} next={forgery.next} finding={data} />;
}

export function TamperLab({ entry }: { entry: Entry }): ReactNode {
  const [text, setText] = useState(() => prettyJson(entry));
  const [recomputeHash, setRecomputeHash] = useState(false);
  const keys = useLive('/api/ledger/keys');
  const following = useEntries({ after: entry.seq, limit: 1 });

  return (
    <div className="grid gap-5 md:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
      <div className="space-y-3">
        <CodeField label="Your copy" rows={22} className="max-md:[&_textarea]:h-52" value={text} onChange={setText} />
        <div className="flex flex-wrap items-center gap-2">
          <Button small onClick={() => setText(sampleForgery(entry))}>
            Make an edit for me
          </Button>
          <Button small onClick={() => setText(prettyJson(entry))}>
            Restore
          </Button>
          <div className="md:ml-auto">
            <Checkbox
              label="Recompute the hash, as a forger would"
              checked={recomputeHash}
              onChange={setRecomputeHash}
            />
          </div>
        </div>
      </div>
      <div className="space-y-3">
        <QueryView query={keys} what="the keys">
          {(document) => (
            <QueryView query={following} what="the next entry">
              {({ entries: [next] }) => (
                <Examination keys={document} forgery={{ original: entry, next, text, recomputeHash }} />
              )}
            </QueryView>
          )}
        </QueryView>
      </div>
    </div>
  );
}
