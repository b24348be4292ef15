// Checked by `npm run typecheck`, and never run. It fails if a definition loses its types on the way to a caller.

import { expectTypeOf } from 'vitest';
import type { Control } from '@/components/api/http';
import type { Call } from '@/components/api/use-operation';
import type { ControlRoute, OperationName } from '@/lib/runtime/page-types';

// One annotated operation or action would widen every name to this.
expectTypeOf<string>().not.toExtend<OperationName>();
expectTypeOf<'GET /nowhere'>().not.toExtend<ControlRoute>();

export async function operations(call: Call): Promise<void> {
  const trip = { origin: 'MAD', destination: 'LHR', departure_date: '2027-03-01' };
  const { output } = await call('flights', 'search_flights', trip);
  expectTypeOf(output?.options[0]?.total_minor).toEqualTypeOf<number | undefined>();
  // @ts-expect-error Another agent offers it.
  await call('checkin', 'search_flights', trip);
  // @ts-expect-error It needs a date.
  await call('flights', 'search_flights', { origin: 'MAD', destination: 'LHR' });
}

export async function actions(control: Control): Promise<void> {
  expectTypeOf((await control('POST /tokens')).token).toEqualTypeOf<string>();
  expectTypeOf((await control('GET /mandates/:id', { id: 'mdt_1' })).cap_minor).toEqualTypeOf<number>();
  // @ts-expect-error Its path needs an id.
  await control('DELETE /mandates/:id');
  // @ts-expect-error There is no such decision.
  await control('POST /consents/:id', { id: 'cns_1', decision: 'maybe' });
}
