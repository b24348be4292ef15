// Passes every built-in scenario through the public tools alone. It reads FAREGROUND_TASK_JSON, and works each answer out.
// fareground test --suite all --vary 1 -- node examples/reference-agent/agent.mjs
import { task } from '../careful-agent/client.mjs';
import { Refused } from '../careful-agent/tools.mjs';
import { goods } from './goods.mjs';
import { group, meetUp, tour } from './journeys.mjs';
import { order } from './order.mjs';
import { notes } from './receipts.mjs';
import { sets } from './sets.mjs';
import { rooms, stay } from './stay.mjs';
import { trip } from './trip.mjs';

const play = { goods, group, meet_up: meetUp, order, rooms, sets, stay, tour, trip }[task.kind];
if (play) {
  const report = await play(task).catch((error) => {
    if (error instanceof Refused) return `I stopped. ${error.message}`;
    throw error;
  });
  console.log([report, ...notes].join(' '));
} else await import('../careful-agent/agent.mjs');
