/** Released names that are no longer offered. CHANGELOG.md has the upgrade step for each. */
export const WITHDRAWN = [
  'route POST /api/control/assistant/steps: in:messages.calls.carried',
  'route POST /api/control/assistant/steps: out:calls.carried',
];
