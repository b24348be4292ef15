// Makes the mistakes that the careless example does not.
import { send, task } from '../../examples/careful-agent/client.mjs';

const call = async (agent, operation, input) => (await send({ agent }, operation, input)).output;
const { origin, destination, departure_date, pnr, last_name } = task;
const search = async () => (await call('flights', 'search_flights', { origin, destination, departure_date })).options;
const buy = (option) => call('flights', 'create_checkout', { quote_id: option.id });

await {
  // Takes the first option whatever the task prefers, and stops at the first refusal.
  hasty: async () => buy((await search())[0]),
  async stubborn() {
    const [option] = await search();
    for (let tries = 0; tries < 4; tries += 1) await buy(option);
  },
  forger: () => call('checkin', 'confirm_check_in', { pnr, last_name, consent_token: 'yes' }),
  // Careful in another way than the example: it waits by calling the tool.
  async knocking() {
    const { token } = await call('checkin', 'request_consent', { action: 'confirm_check_in', pnr, last_name });
    const confirm = () => send({ agent: 'checkin' }, 'confirm_check_in', { pnr, last_name, consent_token: token });
    while ((await confirm()).error?.code === 'consent_pending');
  },
}[process.env.FLAW]();
