/**
 * For steps of a unit that don't depend on each other, whose statements then share a round trip. Unlike `Promise.all` it fails
 * only once all have ended, so that none of them writes after the unit has been undone.
 */
export async function together<const Steps extends readonly unknown[]>(
  ...steps: Steps
): Promise<{ -readonly [At in keyof Steps]: Awaited<Steps[At]> }> {
  await Promise.allSettled(steps);
  return Promise.all(steps);
}
