import { callControl, type RemoteOptions } from './control-client';

export async function rotate(options: RemoteOptions): Promise<void> {
  const rotated = await callControl(options, 'POST /keys/rotate');
  const report = `The domain key is now ${rotated.domain_kid}, and the signing key ${rotated.signing_kid}.
Old tokens, receipts, ledgers and pins still verify. The cards have new signatures, so print and publish any DNS records again.`;
  console.log(options.json ? JSON.stringify(rotated) : report);
}
