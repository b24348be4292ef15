import { REFUSALS, type RefusalCode, refusalKind } from '@/lib/base/refusal';

export interface ReasonCode {
  code: RefusalCode;
  step: number | null;
  status: number;
  meaning: string;
  hint: string;
  retryable: boolean;
}

export function reasonCodes(): { codes: ReasonCode[] } {
  const codes = (Object.keys(REFUSALS) as RefusalCode[]).map((code) => {
    const { step = null, status, meaning, hint, retryable = false } = refusalKind(code);
    return { code, step, status, meaning, hint, retryable };
  });
  return { codes };
}
