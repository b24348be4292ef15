/** A seller would refuse these too, but in an agent's words, and only after the payment had been approved. */
export function problemWithName(name: string): string | undefined {
  if (!/[\p{L}\p{N}]/u.test(name)) return 'Give the name.';
  return /[\p{Cc}\p{Bidi_Control}]/u.test(name.replace(/\s/g, ''))
    ? 'The name holds an invisible character. Type it again.'
    : undefined;
}
