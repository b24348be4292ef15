import { Fragment, type ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { Badge } from '@/components/ui/badge';
import { shortHash } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import type { Verification } from '@/lib/runtime/page-types';

type Check = Verification['checks'][number] & { id: string };

function observed(value: Check['actual']): ReactNode {
  const text = String(value);
  return <code title={text}>{/^[\da-f]{64}$/.test(text) ? shortHash(text) : text}</code>;
}

/** A narrow screen has no room for four columns, so there the values go under the name. */
function checkName({ name, expected, actual }: Check): ReactNode {
  return (
    <>
      <code>
        {name.split(/(?=[A-Z])/).map((word) => (
          <Fragment key={word}>
            {word}
            <wbr />
          </Fragment>
        ))}
      </code>
      <p className="text-muted text-xs xl:hidden">
        Expected {observed(expected)}, found {observed(actual)}
      </p>
    </>
  );
}

const COLUMNS: Column<Check>[] = [
  { header: 'Check', cell: checkName },
  { header: 'Expected', secondary: true, cell: ({ expected }) => observed(expected) },
  { header: 'Actual', secondary: true, cell: ({ actual }) => observed(actual) },
  {
    header: 'Result',
    alignEnd: true,
    cell: ({ passed }) => <Badge tone={passed ? 'good' : 'bad'}>{passed ? 'Passed' : 'Failed'}</Badge>,
  },
];

/** Showing this verifies the deal, if nobody has yet. */
export function Verdict({ dealId }: { dealId: string }): ReactNode {
  const reading = useReading('deals', 'get_verification', { dealId }, { credential: 'anonymous' });
  return (
    <ReadingView reading={reading} what="the verification">
      {({ finalResult, settlementStatus, checks, signature }, exchange) => (
        <>
          <Notice
            tone={finalResult === 'PASS' ? 'good' : 'bad'}
            title={`${finalResult}: ${settlementStatus} for settlement`}
          >
            <p className="wrap-anywhere">
              Signed with the Ed25519 key <code>{signature.kid}</code>.
            </p>
          </Notice>
          <div className="rounded-md border max-sm:text-xs">
            <Table label="Checks" columns={COLUMNS} rows={checks.map((check) => ({ ...check, id: check.name }))} />
          </div>
          <ExchangeView exchange={exchange} />
        </>
      )}
    </ReadingView>
  );
}
