import { callControl, type RemoteOptions } from './control-client';

export async function login(options: RemoteOptions): Promise<void> {
  const link = await callControl(options, 'POST /sign-in-links');
  console.log(options.json ? JSON.stringify(link) : link.url);
}
