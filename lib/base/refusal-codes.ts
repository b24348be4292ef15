import { checkoutRefusals } from './refusals/checkout';
import { consentRefusals } from './refusals/consent';
import type { RefusalKind } from './refusals/kind';
import { platformRefusals } from './refusals/platform';
import { serviceRefusals } from './refusals/services';
import { ucpRefusals } from './refusals/ucp';

export const REFUSALS = {
  ...checkoutRefusals,
  ...ucpRefusals,
  ...consentRefusals,
  ...serviceRefusals,
  ...platformRefusals,
};

export type RefusalCode = keyof typeof REFUSALS;

export function refusalKind(code: RefusalCode): RefusalKind {
  return REFUSALS[code];
}
