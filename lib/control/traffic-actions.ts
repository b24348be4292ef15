import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { booleanField, integerField } from '@/lib/kernel/input/fields';
import { nextField, pageFields } from '@/lib/kernel/paging';
import { exchangeView } from '@/lib/traffic/traffic';
import { ownerAction } from './action';

export const trafficActions = {
  'GET /traffic': ownerAction({
    summary: "List the latest exchanges with this sandbox's agents, oldest first, with credentials masked",
    input: z.object({
      limit: integerField('Only this many of the latest.', 1, LIMITS.exchanges).default(LIMITS.exchanges),
      before: pageFields.before,
      problems: booleanField('Only those in which something went wrong.').optional(),
      bodies: booleanField('False leaves every body empty.').optional(),
    }),
    output: z.object({ exchanges: z.array(exchangeView), next: nextField }),
    async handle({ traffic, sandbox }, { limit, ...query }) {
      const found = traffic.list(sandbox.id, { ...query, limit: limit + 1 });
      const exchanges = found.slice(-limit);
      return { exchanges, next: found.length > limit ? (exchanges[0]?.id ?? null) : null };
    },
  }),
  'GET /traffic/:id': ownerAction({
    summary: 'Read one exchange, with its bodies',
    output: exchangeView,
    async handle({ traffic, sandbox, id }) {
      const [exchange] = traffic.list(sandbox.id, { limit: 1, before: Number(id) + 1 });
      if (exchange && String(exchange.id) === id) return exchange;
      throw new Refusal('not_found', `This instance keeps no exchange ${quoted(id)} of this sandbox.`, {
        hint: `Only the latest ${LIMITS.exchanges} are kept, until the server restarts.`,
      });
    },
  }),
};
