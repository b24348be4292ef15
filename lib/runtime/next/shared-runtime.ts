import type { Runtime } from '@/lib/runtime/runtime';

// Next.js bundles its own copy of every module, so it is handed the launcher's runtime instead of importing one.
const holder = globalThis as { faregroundRuntime?: Runtime };

/** Makes this the runtime that every page and route handler in the process uses. */
export function shareRuntime(runtime: Runtime): void {
  holder.faregroundRuntime = runtime;
}

/** Throws unless the launcher started this process. */
export function sharedRuntime(): Runtime {
  if (!holder.faregroundRuntime)
    throw new Error('Start Fareground with "npm start" or "npm run dev", not with the next command.');
  return holder.faregroundRuntime;
}
