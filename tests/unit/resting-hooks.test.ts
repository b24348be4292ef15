import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { restingHooks } from '@/lib/runtime/next/resting-hooks';

test('a storage rests only while no page is being served, and works again for the next', async () => {
  const { run } = AsyncLocalStorage.prototype;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => {
    AsyncLocalStorage.prototype.run = run;
    vi.useRealTimers();
  });
  const storage = new AsyncLocalStorage();
  const disable = vi.spyOn(storage, 'disable');
  const seen = [];
  const serve = restingHooks(({ name, ready }, response) =>
    storage.run(name, async () => {
      await ready;
      seen.push(storage.getStore());
      response.resume().end();
    }),
  );

  const door = new PassThrough();
  const slow = serve({ name: 'slow', ready: once(door, 'open') }, new PassThrough());
  await serve({ name: 'quick' }, new PassThrough());
  vi.advanceTimersByTime(60_000);
  expect(disable).not.toHaveBeenCalled();

  door.emit('open');
  await slow;
  vi.advanceTimersByTime(60_000);
  expect(disable).toHaveBeenCalledOnce();

  await serve({ name: 'later' }, new PassThrough());
  expect(seen).toEqual(['quick', 'slow', 'later']);
});
