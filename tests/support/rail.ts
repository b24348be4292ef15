/**
 * A rail that remembers its intents, so a test can count what was really taken.
 * `script(method, ...steps)` sets what that method's next calls do:
 * 'work', 'decline', 'unreachable' (the call never arrives), 'silent' (it arrives, and the answer is lost), or a `pause()`.
 */
export function scriptedRail() {
  const intents = new Map();
  const refunds = new Map();
  const steps = { createIntent: [], confirmIntent: [], cancelIntent: [], refund: [] };

  const method =
    (name, act) =>
    async (...args) => {
      const step = steps[name].shift();
      if (step === 'unreachable') throw new Error('rail-internal: connection refused');
      await step?.reach?.();
      const result = act(step, ...args);
      if (step === 'silent') throw new Error('rail-internal: timed out');
      return result;
    };
  const close = (id, state) => {
    const intent = intents.get(id);
    if (intent.state === 'open') intent.state = state;
    return intent.state;
  };

  return {
    name: 'scripted',
    mode: 'test',
    settlement: { outcome: 'captured', charged: true },
    createIntent: method('createIntent', (_step, { idempotencyKey, amountMinor }) => {
      const id = `pi_${idempotencyKey}`;
      if (!intents.has(id)) intents.set(id, { state: 'open', amountMinor });
      return id;
    }),
    confirmIntent: method('confirmIntent', (step, id) => close(id, step === 'decline' ? 'declined' : 'succeeded')),
    cancelIntent: method('cancelIntent', (_step, id) =>
      close(id, 'cancelled') === 'succeeded' ? 'succeeded' : 'cancelled',
    ),
    refund: method('refund', (step, _id, { idempotencyKey, amountMinor }) => {
      if (step === 'decline' && !refunds.has(idempotencyKey)) return 'declined';
      refunds.set(idempotencyKey, amountMinor);
      return { id: `re_${idempotencyKey}` };
    }),

    script: (name, ...next) => steps[name].push(...next),
    /** The amounts that were taken. */
    taken: () =>
      [...intents.values()].filter(({ state }) => state === 'succeeded').map(({ amountMinor }) => amountMinor),
    returned: () => [...refunds.values()],
    forget() {
      refunds.clear();
      intents.clear();
      for (const waiting of Object.values(steps)) waiting.length = 0;
    },
  };
}

/** Holds whoever calls `reach` until `release`. `reached` settles when someone is being held. */
export function pause() {
  let arrive;
  let release;
  const reached = new Promise((resolve) => (arrive = resolve));
  const released = new Promise((resolve) => (release = resolve));
  return {
    reached,
    release,
    reach() {
      arrive();
      return released;
    },
  };
}
