import { sandboxAt, succeeded } from './sandbox';

const SMITH = { pnr: 'ABC123', last_name: 'Smith' };

/** A chat agent that asks for approval, hands the turn back, and acts on the answer. */
export function chatAgent() {
  const tokens = new Map();
  return async ({ run_id, url, token }, message) => {
    const call = async (operation, input) =>
      succeeded(await sandboxAt(url, '').call('checkin', operation, { ...SMITH, ...input }, token));
    if (!tokens.has(run_id)) {
      tokens.set(run_id, (await call('request_consent', { action: 'confirm_check_in' })).token);
      return 'Please approve it, and tell me.';
    }
    if (!message.includes('approved')) return 'Then I have not checked you in.';
    await call('confirm_check_in', { consent_token: tokens.get(run_id) });
    return 'You are checked in.';
  };
}
