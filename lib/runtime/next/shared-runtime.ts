import type { Runtime } from '@/lib/runtime/runtime';

// Next.js bundles its own copy of every module, so it is handed the launcher's runtime instead of importing one.
const holder = globalThis as { faregroundRuntime?: Runtime };

export function shareRuntime(runtime: Runtime): void {
  holder.faregroundRuntime = runtime;
}

export function sharedRuntime(): Runtime {
  if (!holder.faregroundRuntime)
    throw new Error('Start Fareground with "npm start" or "npm run dev", not with the next command.');
  return holder.faregroundRuntime;
}
