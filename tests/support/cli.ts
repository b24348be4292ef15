import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BIN, cleanEnvironment, scratchFolder } from './server';

/** A folder that is removed when the test ends. */
export function testFolder() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function testFile(content) {
  const file = join(testFolder(), 'file');
  writeFileSync(file, content);
  return file;
}

/** Runs a command to its end, away from the developer's own data folder. */
export function fareground(args, { env = {}, input = '', timeout = 50_000 } = {}) {
  const dataDir = scratchFolder();
  const limits = { timeout, maxBuffer: 256 * 2 ** 20 };
  const options = { env: cleanEnvironment({ FAREGROUND_DATA_DIR: dataDir, ...env }), ...limits };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [BIN, ...args], options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.on('error', () => undefined).end(input);
  }).finally(() => rmSync(dataDir, { recursive: true, force: true }));
}
