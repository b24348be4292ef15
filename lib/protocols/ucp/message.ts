import { z } from 'zod';
import { SIMULATION_NOTICE } from '@/lib/base/product';

export const message = z.looseObject({
  type: z.enum(['error', 'warning', 'info']),
  code: z.string(),
  content: z.string(),
});

export type Message = z.output<typeof message>;

export const SIMULATED: Message = { type: 'info', code: 'simulation', content: SIMULATION_NOTICE };

export const warning = (code: string, content: string, path?: string): Message => ({
  type: 'warning',
  code,
  content,
  path,
});

/** What every operation but a checkout's answers with. It is sent as it is, and never signed. */
export const plainAnswer = z.looseObject({ ucp: z.looseObject({}), messages: z.array(message) });

export type PlainAnswer = z.output<typeof plainAnswer>;
