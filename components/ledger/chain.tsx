import clsx from 'clsx';
import { ArrowRight, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Badge, TINT } from '@/components/ui/badge';
import { formatDate, formatInstant, shortHash } from '@/components/ui/format';
import { QueryView } from '@/components/ui/states';
import type { Entry } from '@/lib/ledger/entry';
import { describeEntry } from './describe-entry';
import { EntryDetails } from './entry-details';
import { type LedgerQuery, useEntries } from './use-ledger';

/** Solid between neighbours in the chain, and dashed where entries between them are not shown. */
function connectorLook(entry: Entry, other: Entry): string {
  const linked = entry.previous_hash === other.hash || other.previous_hash === entry.hash;
  return clsx('absolute left-[calc(2.25rem-1px)] border-edge border-l-2', !linked && 'border-dotted');
}

function ChainLink({
  entry,
  above,
  below,
}: {
  entry: Entry;
  above: Entry | undefined;
  below: Entry | undefined;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const { tone, sentence } = describeEntry(entry, useSandbox().sandbox.rescaled);
  return (
    <li className="relative">
      {above && <span className={clsx(connectorLook(entry, above), 'top-0 h-2')} />}
      {below && <span className={clsx(connectorLook(entry, below), 'top-8 bottom-0')} />}
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full items-start gap-3 px-4 py-2 text-left -outline-offset-2 hover:bg-canvas"
      >
        <span
          className={clsx(
            'min-w-10 shrink-0 rounded-full px-1 text-center font-semibold text-xs/6 tabular-nums',
            TINT[tone],
          )}
        >
          <span className="sr-only">Entry </span>
          {entry.seq}
        </span>
        <span className="grid min-w-0 flex-1 items-baseline gap-x-3 gap-y-1 pt-0.5 @3xl:grid-cols-[11rem_minmax(0,1fr)_auto]">
          <span>
            <Badge mono tone={tone}>
              {entry.type}
            </Badge>
          </span>
          <span className="wrap-anywhere">{sentence}</span>
          <span className="flex flex-wrap items-center gap-1 font-mono text-muted text-xs">
            <span title="The hash of the entry before">{shortHash(entry.previous_hash)}</span>
            <ArrowRight className="size-3" />
            <span title="This entry's hash" className="text-ink">
              {shortHash(entry.hash)}
            </span>
            <time dateTime={entry.at} title={formatInstant(entry.at)} className="ml-3">
              {formatDate(entry.at)}, {entry.at.slice(11, 19)}
            </time>
          </span>
        </span>
        <ChevronRight className={clsx('mt-1 size-4 shrink-0 text-muted', open && 'rotate-90')} />
      </button>
      {open && (
        <div className="relative px-4 pb-3 @3xl:ml-13">
          <EntryDetails entry={entry} />
        </div>
      )}
    </li>
  );
}

/** Entries as links of the chain, in the order given. Each unfolds. */
export function Chain({ entries }: { entries: Entry[] }): ReactNode {
  return (
    <ol aria-label="Entries" className="@container py-2">
      {entries.map((entry, index) => (
        <ChainLink key={entry.seq} entry={entry} above={entries[index - 1]} below={entries[index + 1]} />
      ))}
    </ol>
  );
}

/** The entries that a query finds, as the ledger grows. */
export function LiveChain({ what, wanted }: { what: string; wanted: LedgerQuery }): ReactNode {
  return (
    <QueryView query={useEntries(wanted)} what={what}>
      {({ entries }) => <Chain entries={entries} />}
    </QueryView>
  );
}
