import type { Agent, Stage } from '@/components/assistant/agent';
import { EXAMPLES } from '@/components/assistant/examples';
import { type Draft, draftOf, type Fields, isSound, problemsNamed } from '@/components/forms/fields';
import { checkInTask, lookUpTask, seatTask } from './booking-tasks';
import { hotelTask, shopTask } from './buying-tasks';
import { cancelTask, changeTask, flightTask } from './flight-tasks';
import { readRequest, type SuggestAirports, type TaskName, taskIn } from './read-request';
import { Correction, Halt, stepsOn, type Task } from './steps';

/** One that `isFree` costs nothing and changes nothing without the modal, so its card needs no confirming when it is full. */
const TASKS: Record<TaskName, { title: string; run: Task; isFree?: boolean }> = {
  flight: { title: 'Buy a flight', run: flightTask },
  hotel: { title: 'Book a hotel', run: hotelTask },
  shop: { title: 'Buy from the shop', run: shopTask },
  checkIn: { title: 'Check in', run: checkInTask, isFree: true },
  seat: { title: 'Change a seat', run: seatTask, isFree: true },
  lookUp: { title: 'Look up a booking', run: lookUpTask, isFree: true },
  change: { title: 'Move a flight', run: changeTask },
  cancel: { title: 'Cancel a flight', run: cancelTask },
};

class SetAside extends Error {}

async function chooseTask(stage: Stage): Promise<TaskName> {
  const options = Object.fromEntries(Object.entries(TASKS).map(([name, { title }]) => [name, title]));
  const draft = await stage.ask({
    title: 'Choose a task',
    fields: { task: { label: 'Task', options } },
    draft: { task: 'flight' },
  });
  if (!draft) throw new Halt('Those are all that I can do. I am a script, with no language model.');
  return draft.task as TaskName;
}

/** Answers a request with the card for its task, and does what the card says once it is confirmed. */
export function scriptedAgent(suggest: SuggestAirports): Agent {
  let booking: Partial<Draft> = {};

  async function carryOut(task: TaskName, message: string, stage: Stage): Promise<string> {
    const { title, run, isFree } = TASKS[task];
    const read = await readRequest(task, message, stage.now, suggest);
    const earlier = (read.pnr ?? booking.pnr) === booking.pnr ? booking : {};
    let needsNoConfirming = EXAMPLES.includes(message) || (isFree === true && task === taskIn(message));

    async function withCard<Name extends string, Result>(
      fields: Fields<Name>,
      work: (draft: Draft<Name>) => Promise<Result>,
    ): Promise<Result> {
      // A room or a product is for the person to choose. Only an example takes the first.
      const first = (name: string): string | undefined =>
        needsNoConfirming ? Object.keys(fields[name as Name].options ?? {})[0] : undefined;
      let draft: Draft | undefined = draftOf(fields, (name) => read[name] ?? earlier[name] ?? first(name));
      let problems = {};
      for (;;) {
        draft = await stage.ask({
          title,
          fields,
          draft,
          problems,
          isConfirmed: needsNoConfirming && isSound(fields, draft),
        });
        if (!draft) throw new SetAside();
        try {
          return await work(draft as Draft<Name>);
        } catch (error) {
          if (!(error instanceof Correction)) throw error;
          [problems, needsNoConfirming] = [problemsNamed(fields, error.refusal), false];
          stage.say(error.message);
        }
      }
    }
    function remember(named: Draft): void {
      booking = named;
    }
    return run({ steps: stepsOn(stage), withCard, remember });
  }

  return async (message, stage) => {
    for (let task = taskIn(message); ; task = undefined) {
      try {
        return stage.say(`${await carryOut(task ?? (await chooseTask(stage)), message, stage)}.`);
      } catch (error) {
        if (error instanceof Halt) return stage.say(error.message);
        if (!(error instanceof SetAside)) throw error;
      }
    }
  };
}
