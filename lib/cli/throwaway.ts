import { startFareground } from '@/lib/harness/fareground';

// What clients in other languages ask of the command.

/** Serves until standard input closes, which it does even when the program that started this one is killed. */
export async function throwaway(): Promise<void> {
  const ended = new Promise((resolve) => {
    process.stdin.on('end', resolve).on('error', resolve).resume();
    process.on('SIGTERM', resolve).on('SIGINT', resolve);
  });
  const fg = await startFareground();
  process.stdout.on('error', () => undefined);
  console.log(JSON.stringify({ url: fg.url, operator_key: fg.operatorKey }));
  await ended;
  await fg.close();
  process.exit(0);
}

export async function draw(scenario: string, { vary }: { vary?: string }): Promise<void> {
  const fg = await startFareground();
  console.log(JSON.stringify(await fg.draw(scenario, { vary }).finally(fg.close)));
}
