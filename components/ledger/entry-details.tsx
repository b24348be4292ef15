import { PencilLine } from 'lucide-react';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { formatInstant, prettyJson } from '@/components/ui/format';
import { Loading } from '@/components/ui/states';
import { currentTypeName, type Entry } from '@/lib/ledger/entry';
import { TransactionLink } from './transaction-link';
import { useGuide } from './use-ledger';

// The lab brings the elliptic-curve code with it, which reading the ledger does not need.
const TamperLab = dynamic(() => import('./tamper-lab').then((lab) => lab.TamperLab), {
  loading: () => <Loading what="the entry" />,
});

function TamperDialog({ entry }: { entry: Entry }): ReactNode {
  return (
    <Dialog
      shape="wide"
      title={`Tamper with a copy of entry ${entry.seq}`}
      description="The verifier runs in this browser as you type. The ledger itself is not touched."
      trigger={
        <Button small icon={PencilLine}>
          Tamper with a copy
        </Button>
      }
    >
      <TamperLab entry={entry} />
    </Dialog>
  );
}

function coded(values: object): [string, ReactNode][] {
  return Object.entries(values).map(([name, value]) => [
    name,
    <code key={name}>{typeof value === 'string' ? value : JSON.stringify(value)}</code>,
  ]);
}

export function EntryDetails({ entry }: { entry: Entry }): ReactNode {
  const { at, correlation_id, instance_id, previous_hash, hash, signature } = entry;
  const meaning = useGuide().data?.types.find(({ type }) => type === currentTypeName(entry.type))?.meaning;
  return (
    <div className="space-y-3 rounded-md border bg-canvas p-3 text-[0.8125rem]">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <p className="flex-1 basis-64 font-medium">{meaning}</p>
        <TransactionLink correlationId={correlation_id}>Read the transaction</TransactionLink>
        <TamperDialog entry={entry} />
        <CopyButton text={prettyJson(entry)}>Copy JSON</CopyButton>
      </div>
      <div className="grid gap-x-6 gap-y-3 border-t pt-3 xl:grid-cols-2">
        <Facts facts={[['at', formatInstant(at)], ...coded(entry.facts)]} />
        <Facts facts={coded({ correlation_id, instance_id, previous_hash, hash, signature })} />
      </div>
    </div>
  );
}
