import { nodeSuite } from '@/lib/crypto/node-suite';
import { verifyExport } from '@/lib/ledger/verify/verify-export';
import { http } from './sandbox';

/** The keys document, each entry, then the checkpoint. So entry n is at index n. */
export async function exportLines(sandbox) {
  return (await http('GET', `${sandbox.base}/api/ledger/export`, { send: sandbox.send })).text.trimEnd().split('\n');
}

export const verifyLedger = async (sandbox, options = {}) =>
  verifyExport(await exportLines(sandbox), { suite: nodeSuite, ...options });

export const lastEntry = async (sandbox) => (await sandbox.get('/api/ledger?order=desc&limit=1')).entries[0];
