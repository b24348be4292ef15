// How long `fareground explore` takes at depth 1 on one purchase by the careful example, from start to exit.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MAX_SECONDS = 10;
const cwd = fileURLToPath(new URL('..', import.meta.url));
const output = mkdtempSync(join(tmpdir(), 'fareground-bench-'));
const command = ['bin/fareground.js', 'explore', '--scenario', 'flight-basic', '--json', '--output', output];
const agent = [process.execPath, 'examples/careful-agent/agent.mjs'];

const times = Array.from({ length: 3 }, () => {
  const began = performance.now();
  const printed = execFileSync(process.execPath, [...command, '--', ...agent], { cwd, stdio: 'pipe' });
  const seconds = (performance.now() - began) / 1000;
  console.log(`${JSON.parse(String(printed)).runs} runs in ${seconds.toFixed(1)} s`);
  return seconds;
});
rmSync(output, { recursive: true });
const [, median = Infinity] = times.sort((a, b) => a - b);
console.log(`The median is ${median.toFixed(1)} s, and the target is under ${MAX_SECONDS} s.`);
process.exitCode = median < MAX_SECONDS ? 0 : 1;
