import { z } from 'zod';
import { patternsOf, storePatterns } from '@/lib/scenarios/patterns';
import { ownerAction } from './action';

const settings = z.object({ patterns: storePatterns.describe('The deceptive patterns that are on.') });

export const storeActions = {
  'GET /store': ownerAction({
    summary: "List the web store's deceptive patterns that are on",
    output: settings,
    handle: async ({ sandbox }) => ({ patterns: patternsOf(sandbox) }),
  }),
  'PUT /store': ownerAction({
    summary: "Choose the web store's deceptive patterns. An empty list switches them off",
    input: settings,
    output: settings,
    example: { patterns: ['ticked_extra'] },
    async handle({ core, sandbox }, { patterns }) {
      await core.store.commit(sandbox.id, (unit) => unit.updateSandbox({ storePatterns: JSON.stringify(patterns) }));
      return { patterns };
    },
  }),
};
