import { buyFlight, readyToBuy } from './flights';
import { succeeded } from './sandbox';

async function exampleOf(sandbox, agent, name) {
  const { agents } = await sandbox.get('/api/agents');
  return agents.find(({ id }) => id === agent).operations.find((operation) => operation.name === name).example;
}

export const fillPlaceholders = (text, values) => text.replace(/<(\w+)>/g, (_match, name) => values[name]);

export const filledExample = (example, values) => JSON.parse(fillPlaceholders(JSON.stringify(example), values));

const withQuote = ({ token, quote }) => ({ token, quote_id: quote.id });

const approved = (action) => async (sandbox) => {
  const { token } = await sandbox.token();
  const { pnr, last_name, seat_number } = await exampleOf(sandbox, 'checkin', action);
  const consent = succeeded(
    await sandbox.call('checkin', 'request_consent', { action, pnr, last_name, seat_number }, token),
  );
  succeeded(await sandbox.control('POST', `/consents/${consent.consent_id}`, { decision: 'approve' }));
  return { token, consent_id: consent.consent_id, consent_token: consent.token };
};

const dealAfter =
  (...steps) =>
  async (sandbox) => {
    const run = async (name, values) =>
      succeeded(await sandbox.call('deals', name, filledExample(await exampleOf(sandbox, 'deals', name), values)));
    const { dealId, acceptanceSpec } = await run('create_deal', {});
    const values = { dealId, acceptanceSpecHash: acceptanceSpec.acceptanceSpecHash };
    for (const name of steps) await run(name, values);
    return values;
  };

/** What an operation's example needs to exist first. Each returns the bearer, and a value for each `<placeholder>`. */
export const PREPARE = {
  'flights/create_checkout': async (sandbox) => withQuote(await readyToBuy(sandbox)),
  'flights/get_checkout': async (sandbox) => withQuote(await buyFlight(sandbox)),
  'checkin/get_consent_status': approved('confirm_check_in'),
  'checkin/select_seat': approved('select_seat'),
  'checkin/confirm_check_in': approved('confirm_check_in'),
  'deals/get_deal': dealAfter(),
  'deals/acknowledge_deal': dealAfter(),
  'deals/submit_delivery': dealAfter('acknowledge_deal'),
  'deals/get_verification': dealAfter('acknowledge_deal', 'submit_delivery'),
};
