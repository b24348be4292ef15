import type { ControlArguments, ControlOutput, ControlRoute } from '@/lib/control/route-types';
import { controlOf } from '@/lib/harness/client';
import { findOperatorKey } from '@/lib/runtime/secrets';
import { processEnvironment, readSettings, type Settings } from '@/lib/runtime/settings';
import { UsageError } from './usage-error';

export interface RemoteOptions {
  url?: string;
  dataDir?: string;

  json?: boolean;
}

export function baseUrlOf(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError(`"${text}" is not a base URL such as http://127.0.0.1:3000.`);
  return (url.origin + url.pathname).replace(/\/+$/, '');
}

const settingsOf = ({ dataDir }: RemoteOptions): Settings => readSettings({ dataDir }, processEnvironment());

export function serverBase(options: RemoteOptions): string {
  return baseUrlOf(options.url ?? `http://127.0.0.1:${settingsOf(options).port}`);
}

export const operatorKey = (options: RemoteOptions): string => findOperatorKey(settingsOf(options));

/** Calls a control action with the operator key. Throws a `StartupError` for a refusal, or when no server answers. */
export async function callControl<Route extends ControlRoute>(
  options: RemoteOptions,
  route: Route,
  ...input: ControlArguments<Route>
): Promise<ControlOutput<Route>> {
  return controlOf(serverBase(options), operatorKey(options))(route, ...input);
}
