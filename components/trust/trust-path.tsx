import { useQuery } from '@tanstack/react-query';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { getDocument } from '@/components/api/http';
import { LIVE_KEY } from '@/components/api/query-client';
import { describeEntry } from '@/components/ledger/describe-entry';
import { TransactionLink } from '@/components/ledger/transaction-link';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { formatInstant } from '@/components/ui/format';
import { QueryView } from '@/components/ui/states';
import { browserSuite } from '@/lib/crypto/browser-suite';
import { splitJws } from '@/lib/crypto/compact-jws';
import type { Entry, KeysDocument } from '@/lib/ledger/entry';
import { asWritten, checkEntry } from '@/lib/ledger/verify/check-entry';
import { trustKeys } from '@/lib/ledger/verify/trusted-keys';

interface Followed {
  entry: Entry;
  keys: KeysDocument;
  badgeProblem?: string;
  entryProblem?: string;
}

/** Checks, here in the browser, that the domain key stands behind the newest entry. */
async function follow(basePath: string): Promise<Followed> {
  const [entry] = (await getDocument(basePath, '/api/ledger?order=desc&limit=1')).entries;
  if (!entry) throw new Error('The ledger has no entry.');
  const keys = await getDocument(basePath, '/api/ledger/keys');
  const suite = browserSuite();
  const trusted = await trustKeys(keys, suite).catch((fault: Error) => fault);
  if (trusted instanceof Error)
    return { entry, keys, badgeProblem: trusted.message, entryProblem: 'It cannot be checked without a badge.' };
  const previous = { seq: entry.seq - 1, hash: entry.previous_hash };
  return checkEntry(asWritten(entry), previous, trusted, suite).then(
    () => ({ entry, keys }),
    (fault: Error) => ({ entry, keys, entryProblem: fault.message }),
  );
}

function Link({
  title,
  value,
  checked,
  problem,
  children,
}: {
  title: string;
  value: ReactNode;
  checked?: string;
  problem?: string;
  children: ReactNode;
}): ReactNode {
  const Icon = problem ? X : Check;
  return (
    <li className="flex min-w-0 flex-col gap-1.5 rounded-md border bg-canvas p-3 [counter-increment:link]">
      <h3 className="font-semibold before:mr-2 before:text-muted before:content-[counter(link)]">{title}</h3>
      <p className="wrap-anywhere font-mono text-xs">{value}</p>
      <p className="text-muted">{children}</p>
      {checked && (
        <p className={`mt-auto flex gap-1.5 pt-1 font-medium ${problem ? 'text-bad' : 'text-good'}`}>
          <Icon strokeWidth={2.5} className="mt-0.5 size-4 shrink-0" />
          {problem ?? checked}
        </p>
      )}
    </li>
  );
}

function Path({ entry, keys, badgeProblem, entryProblem }: Followed): ReactNode {
  const { rescaled } = useSandbox().sandbox;
  const badge = splitJws(keys.instances.find(({ instance_id }) => instance_id === entry.instance_id)?.svid ?? '');
  const expiry =
    typeof badge?.claims.exp === 'number'
      ? formatInstant(new Date(badge.claims.exp * 1000).toISOString())
      : 'an unknown time';
  return (
    <ol aria-label="From the domain to an entry" className="grid gap-3 sm:grid-cols-2 xl:grid-cols-4">
      <Link title="Domain key" value={String(badge?.header.kid)}>
        The root. Save the bundle once and pin it with <code>fareground verify --trust</code>, and you need not trust
        this server again.
      </Link>
      <Link title="Badge" value={String(badge?.claims.sub)} checked="Signed by the domain key" problem={badgeProblem}>
        Vouches for one server process until {expiry}. What that process signed stays valid afterwards.
      </Link>
      <Link title="Instance" value={entry.instance_id} checked="Its key is the one in the badge" problem={badgeProblem}>
        Made its own key when it started, and has never stored it.
      </Link>
      <Link
        title={`Entry ${entry.seq}`}
        value={entry.hash}
        checked="Hashed and signed by that instance"
        problem={entryProblem}
      >
        <TransactionLink correlationId={entry.correlation_id}>
          {describeEntry(entry, rescaled).sentence}
        </TransactionLink>
      </Link>
    </ol>
  );
}

export function TrustPath(): ReactNode {
  const { basePath } = useSandbox();
  const query = useQuery({ queryKey: [LIVE_KEY, basePath, 'trust-path'], queryFn: () => follow(basePath) });
  return (
    <Card title="Who stands behind the newest entry" description="Each signature here is checked in your browser.">
      <QueryView query={query} what="the keys">
        {(followed) => <Path {...followed} />}
      </QueryView>
    </Card>
  );
}
