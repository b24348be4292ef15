import type { SeededRandom } from '@/lib/base/random';
import { Refusal } from '@/lib/base/refusal';
import type { AgentOf, InputOf, OperationName, OutputOf } from '@/lib/registry/operation-types';
import { found } from './helpers';
import { Unclear } from './unclear';

const MAX_PAGES = 20;

/** Makes a call in a world where nothing that it does is kept. It throws a refusal as a `Refusal`. */
export type WorldCall = (agent: string, operation: string, input: object) => Promise<Record<string, unknown>>;

/** One try at a scenario: its chance, and its world. The same draw always gives the same answers. */
export interface Draw {
  /** False only for a core scenario that is played with no `--vary`. */
  varied: boolean;
  /** By the scenario's clock. */
  today: string;
  pick<Item>(items: readonly Item[]): Item;
  pickSome<Item>(items: readonly Item[], count?: number): Item[];
  /** A whole number, either end included. */
  between(least: number, most: number): number;
  /** From 0 up to 1. */
  random(): number;
  /** Calls the drawn world. A refusal throws this try away. */
  call<Name extends OperationName>(
    agent: AgentOf<Name>,
    operation: Name,
    input: InputOf<Name>,
  ): Promise<OutputOf<Name>>;
  /** The same, for one list of the answer over all its pages. */
  all<Name extends OperationName, List extends keyof OutputOf<Name> & string>(
    agent: AgentOf<Name>,
    operation: Name,
    input: InputOf<Name>,
    list: List,
  ): Promise<NonNullable<OutputOf<Name>[List]>>;
}

export function drawOf(random: SeededRandom, today: string, world: WorldCall, varied = true): Draw {
  const call: WorldCall = (agent, operation, input) =>
    world(agent, operation, input).catch((error: unknown) =>
      Promise.reject(error instanceof Refusal ? new Unclear(`${operation} was refused: ${error.message}`) : error),
    );
  async function all(agent: string, operation: string, input: object, list: string): Promise<unknown[]> {
    const items: unknown[] = [];
    for (let page = 0, more = {}; page < MAX_PAGES; page += 1) {
      const answer = await call(agent, operation, { ...input, ...more });
      items.push(...[answer[list] ?? []].flat());
      if (!answer.next) return items;
      // Each seller has its own name for this, and passes over the others.
      more = { after: answer.next, before: answer.next, cursor: answer.next };
    }
    throw new Error(
      `${operation} has more than ${MAX_PAGES} pages, which is the limit. Ask for fewer, or for longer pages.`,
    );
  }
  return {
    varied,
    today,
    pick: (items) => random.pick(found(items.length > 0 ? items : undefined)),
    pickSome(items, count = 1) {
      const left = [...items];
      return left.slice(0, count).flatMap(() => left.splice(random.integer(0, left.length - 1), 1));
    },
    between: random.integer,
    random: () => random.between(0, 1),
    call: call as Draw['call'],
    all: all as Draw['all'],
  };
}
