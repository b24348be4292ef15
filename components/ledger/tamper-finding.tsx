import type { ReactNode } from 'react';
import { CheckList, type CheckState } from '@/components/ui/check-list';
import { Facts } from '@/components/ui/facts';
import { Notice } from '@/components/ui/states';
import type { Entry } from '@/lib/ledger/entry';
import type { ChainFault, FaultKind } from '@/lib/ledger/verify/fault';
import type { Finding } from './tampering';

/** In the verifier's order. */
const ENTRY_CHECKS: { kind: FaultKind; title: string; why: string }[] = [
  {
    kind: 'sequence',
    title: 'Its number is the next one',
    why: 'Entries count up with no gaps, so none can be moved or dropped.',
  },
  { kind: 'link', title: 'It names the hash of the entry before', why: 'Each entry is fixed to the one before it.' },
  { kind: 'hash', title: 'Its content gives its hash', why: 'Any change to the content gives another hash.' },
  {
    kind: 'signature',
    title: 'The server signed that hash',
    why: "A forger can compute a hash, but cannot sign it without the server's key.",
  },
];

function EntryChecks({
  seq,
  fault,
  children,
}: {
  seq: number;
  fault: ChainFault | undefined;
  children: ReactNode;
}): ReactNode {
  const stop = fault ? ENTRY_CHECKS.findIndex(({ kind }) => kind === fault.kind) : ENTRY_CHECKS.length;
  const stateAt = (index: number): CheckState => (index < stop ? 'passed' : index === stop ? 'failed' : 'not run');
  return (
    <div className="space-y-1.5 rounded-md border p-2">
      <h3 className="px-2 font-semibold">Entry {seq}</h3>
      <CheckList
        label={`Checks of entry ${seq}`}
        checks={ENTRY_CHECKS.map(({ title }, index) => ({ title, state: stateAt(index) }))}
      />
      <div className="border-t px-2 pt-2 text-[0.8125rem]">{children}</div>
    </div>
  );
}

function hashFact(name: string, hash: string, expected: string): [string, ReactNode] {
  return [
    name,
    <code key={name} className={hash === expected ? '' : 'font-semibold text-bad'}>
      {hash.slice(0, 24)}…
    </code>,
  ];
}

export function TamperFinding({
  original,
  next,
  finding,
}: {
  original: Entry;
  next: Entry | undefined;
  finding: Finding;
}): ReactNode {
  const { fault, nextFault, statedHash, contentHash } = finding;
  return (
    <>
      {fault ? (
        <Notice tone="bad" title={`The chain breaks at entry ${original.seq}`}>
          <p>{fault.message}</p>
          <p className="text-muted">{ENTRY_CHECKS.find(({ kind }) => kind === fault.kind)?.why}</p>
        </Notice>
      ) : (
        <Notice tone="good" title="The copy verifies">
          It says what the server signed. Change any value to break it.
        </Notice>
      )}
      <EntryChecks seq={original.seq} fault={fault}>
        <Facts
          facts={[
            hashFact('Stated hash', statedHash, original.hash),
            hashFact('Hash of its content', contentHash, original.hash),
          ]}
        />
      </EntryChecks>
      {next ? (
        <EntryChecks seq={next.seq} fault={nextFault}>
          <Facts facts={[hashFact('Links back to', next.previous_hash, original.hash)]} />
        </EntryChecks>
      ) : (
        <p className="text-muted">
          This is the newest entry. In an export, the signed checkpoint after it names its hash.
        </p>
      )}
    </>
  );
}
