import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { choiceField, idField, integerField } from '@/lib/kernel/input/fields';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Kernel } from '@/lib/kernel/invocation';
import { HIGHEST_SEQ } from '@/lib/ledger/entry';
import { ledgerGuide } from '@/lib/ledger/guide';
import { keysDocument } from '@/lib/ledger/published-keys';
import { exportLedger, readPage, signCheckpoint } from '@/lib/ledger/read';
import { withMandates } from '@/lib/ledger/with-mandates';
import { queryOf } from '@/lib/protocols/http/body';
import { documentRoute, json } from '@/lib/protocols/http/respond';
import type { Route } from '@/lib/protocols/http/route';
import { exportSlots } from './export-slots';

export const ledgerQuery = z.object({
  after: integerField('Only entries with a seq above this.', 0, HIGHEST_SEQ).optional(),
  before: integerField('Only entries with a seq below this.', 0, HIGHEST_SEQ).optional(),
  limit: integerField(
    `How many entries. The default is 100, and no page holds more than ${LIMITS.ledgerPage}.`,
    1,
    HIGHEST_SEQ,
  ).default(100),
  order: choiceField('With desc, pass next as before.', ['asc', 'desc']).default('asc'),
  type: idField('Only entries of this type.').optional(),
  correlation_id: idField("Only one transaction's entries.").optional(),
  with: choiceField('Adds the issue and revocation of each mandate that the entries name.', ['mandates']).optional(),
});

/** The public ledger. None of these needs a credential, and none writes. */
export function ledgerRoutes(core: Kernel): Route[] {
  const startExport = exportSlots((error) => core.monitor.report(error, 'ledger export'));
  const { read } = core.store;
  return [
    {
      method: 'GET',
      path: '/api/ledger',
      async handle({ request, requester }) {
        // A query string is all strings, so reading its numbers is no repair.
        const { value: query } = parseInput(ledgerQuery, queryOf(request), { strict: false });
        const { id } = requester.sandbox;
        const page = await readPage(read, id, { ...query, limit: Math.min(query.limit, LIMITS.ledgerPage) });
        return json(query.with ? await withMandates(read, id, page, query.order) : page);
      },
    },
    documentRoute('/api/ledger/keys', ({ requester }) => keysDocument(read, requester.sandbox.id)),
    documentRoute('/api/ledger/checkpoint', ({ requester }) => signCheckpoint(core, requester.sandbox)),
    documentRoute('/api/ledger/guide', ({ requester }) => ledgerGuide(requester.links)),
    {
      method: 'GET',
      path: '/api/ledger/export',
      handle: ({ request, requester: { sandbox, address } }) =>
        new Response(
          request.method === 'HEAD' ? null : startExport(`${address} ${sandbox.id}`, exportLedger(core, sandbox)),
          {
            headers: {
              'content-type': 'application/x-ndjson',
              'content-disposition': `attachment; filename="ledger-${sandbox.id}-${sandbox.headSeq}.jsonl"`,
            },
          },
        ),
    },
  ];
}
