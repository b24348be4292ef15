/** What `work` gives, or nothing when it throws. For where the reason makes no difference. */
export function unlessThrown<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
