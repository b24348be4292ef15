import { existsSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { StartupError } from '@/lib/base/startup-error';
import { unlessThrown } from '@/lib/base/unless-thrown';
import { writeFile } from './files';

const isAlive = (pid: number): boolean =>
  pid > 0 && pid !== process.pid && unlessThrown(() => process.kill(pid, 0)) === true;

/** Keeps a second test on this machine from setting aside one that is still being played. It lasts until the process ends. */
export function claimFolder(folder: string): void {
  const file = join(folder, 'in_use.lock');
  const [pid, host] = existsSync(file) ? readFileSync(file, 'utf8').split(' ') : [];
  if (host === hostname() && isAlive(Number(pid)))
    throw new StartupError(
      `Another test, process ${pid}, is writing to ${folder}. Give this one its own --output or, if that has ended, delete ${file}.`,
    );
  writeFile(file, `${process.pid} ${hostname()}`);
  process.once('exit', () => rmSync(file, { force: true }));
}
