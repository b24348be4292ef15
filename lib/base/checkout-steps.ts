/** The ordered checks of every purchase. A refusal's `step` is a number from here. */
export const CHECKOUT_STEPS = [
  { step: 1, title: 'The request is well formed' },
  { step: 2, title: "The credential's header is acceptable" },
  { step: 3, title: 'Its signer is known and in good standing' },
  { step: 4, title: 'Its signature, audience and sandbox hold' },
  { step: 5, title: 'An envelope, if there is one, is fresh and new' },
  { step: 6, title: "The mandate is genuine, this agent's, and allows this seller" },
  { step: 7, title: 'The quote is open, unexpired and unchanged' },
  { step: 8, title: 'The mandate is in time, in this currency, and its cap covers the price' },
  { step: 9, title: 'It has a use and enough budget left' },
  { step: 10, title: 'It is not revoked' },
  { step: 11, title: 'The rail accepts the payment' },
  { step: 12, title: 'The mandate is spent and the receipt signed' },
] as const;
