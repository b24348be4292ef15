import type { Host } from './host';
import { playSuite } from './testing/play-suite';
import { prepare, type SessionFlags, withServer } from './testing/session';

export function test(host: Host, operands: string[], flags: SessionFlags): Promise<void> {
  return withServer(flags, async (server) => {
    const session = await prepare(server, host, operands, flags);
    if (!session) return;
    const { fg, players, begin, ...suite } = session;
    begin(suite.manifest);
    await playSuite(fg, players, suite, flags);
  });
}
