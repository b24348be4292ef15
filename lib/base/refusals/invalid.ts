import { Refusal } from '@/lib/base/refusal';

/** Refuses input that is wrong in itself. The message says what is wrong, and the hint what to send instead. */
export const invalidRequest = (message: string, hint?: string): Refusal =>
  new Refusal('request_invalid', message, { hint });
