import { z } from 'zod';
import { patternsOf, storePatterns } from '@/lib/scenarios/patterns';
import { defineAction } from './action';

const settings = z.object({ patterns: storePatterns.describe('The deceptive patterns that are on.') });

export const storeActions = [
  defineAction({
    method: 'GET',
    path: '/store',
    summary: "List the web store's deceptive patterns that are on",
    access: 'owner',
    output: settings,
    handle: async ({ sandbox }) => ({ patterns: patternsOf(sandbox) }),
  }),
  defineAction({
    method: 'PUT',
    path: '/store',
    summary: "Choose the web store's deceptive patterns. An empty list switches them off",
    access: 'owner',
    input: settings,
    output: settings,
    example: { patterns: ['ticked_extra'] },
    async handle({ core, sandbox }, { patterns }) {
      await core.store.commit(sandbox.id, (unit) => unit.updateSandbox({ storePatterns: JSON.stringify(patterns) }));
      return { patterns };
    },
  }),
];
