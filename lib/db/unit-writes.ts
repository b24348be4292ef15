import { isRecord } from '@/lib/base/json';
import type { Lane, Writer } from './client';
import { lostTransaction } from './failure';
import { type Arguments, type Delegate, withShortcuts } from './shortcuts';

/** Every search inserts these, so their `createMany` waits until the batch ends or some query could see the rows. */
const STAGED_MODELS = new Set(['quote', 'task']);
const READS = /^(find|count$|aggregate$|groupBy$)/;

interface StagedRow {
  model: string;
  row: Arguments;
}

const whereOf = (args: Arguments | undefined): Arguments | undefined =>
  isRecord(args?.where) ? args.where : undefined;

/** False only when the query plainly can't find that row. */
function couldSee({ model, row }: StagedRow, asked: string, method: string, args: Arguments | undefined): boolean {
  const where = method === 'findUnique' && args && Object.keys(args).length === 1 && args.where;
  if (!isRecord(where) || Object.values(where).some((value) => typeof value !== 'string')) return true;
  return model === asked && Object.keys(where).every((column) => row[column] === where[column]);
}

/** What the units of one batch write, one after another. A unit gets a savepoint only once it writes what is not staged. */
export class UnitWrites {
  /** For units. */
  readonly db: Writer;
  private readonly plain: Writer;
  private kept: StagedRow[] = [];
  private own: StagedRow[] = [];
  private hasOldSavepoint = false;
  private preparing: Promise<void> = Promise.resolve();
  /** The answer to this unit's savepoint, which its first write does not wait for. */
  private saving: Promise<unknown> | undefined;
  /** Set when what earlier units staged could not be written, or a savepoint could not be made. */
  private spoiled: { error: unknown } | undefined;
  private hasEnded = false;
  /** Retry keys that no stored task has. It is emptied by whatever could store one. */
  private freeRetryKeys = new Set<unknown>();

  constructor(private readonly lane: Lane) {
    this.plain = withShortcuts(lane.client, lane.sql);
    const models = new Map<string, Delegate>();
    const modelOf = (model: string): Delegate =>
      new Proxy({}, { get: (_model, method: string) => (args?: Arguments) => this.query(model, method, args) });
    this.db = new Proxy({} as Writer, {
      get: (_db, model: string) => models.get(model) ?? models.set(model, modelOf(model)).get(model),
    });
  }

  /** For the batch itself: nothing is staged, and nothing can be undone. */
  get direct(): Writer {
    if (this.hasEnded) throw lostTransaction();
    return this.plain;
  }

  /** Asks in one round trip what each of these units would ask by itself. The locks of their sandboxes keep the answer true. */
  async lookAhead(retryKeys: string[]): Promise<void> {
    if (retryKeys.length < 2) return;
    const { sql } = this.lane;
    const text = `SELECT "retryKey" FROM "Task" WHERE "retryKey" IN (${retryKeys.map((_, at) => sql.placeholder(at + 1))})`;
    const taken = await sql.rows('Task', text, retryKeys);
    this.freeRetryKeys = new Set(retryKeys);
    for (const { retryKey } of taken) this.freeRetryKeys.delete(retryKey);
  }

  async run(text: (placeholder: string) => string, value: string): Promise<number> {
    await this.prepare(true);
    return this.lane.sql.run(text(this.lane.sql.placeholder(1)), [value]);
  }

  /** Throws if the unit went on after a statement that the transaction can't outlive. */
  async keepUnit(): Promise<void> {
    if (this.saving) await this.saving;
    if (this.spoiled) throw this.spoiled.error;
    if (this.hasEnded || !this.lane.isSound()) throw lostTransaction();
    this.kept.push(...this.own);
    this.nextUnit();
  }

  /** Throws the unit's error on if the transaction can't be brought back to where the unit began. */
  async undoUnit(error: unknown): Promise<void> {
    await this.preparing.catch(() => undefined);
    await this.saving;
    if (this.spoiled) throw this.spoiled.error;
    if (this.hasEnded) throw error;
    if (this.saving) await this.lane.sql.run('ROLLBACK TO SAVEPOINT unit').catch(() => Promise.reject(error));
    if (!this.lane.isSound()) throw error;
    this.nextUnit();
  }

  insertKept(): Promise<unknown> {
    return this.insert(this.kept.splice(0));
  }

  end(): void {
    this.hasEnded = true;
  }

  private nextUnit(): void {
    this.own = [];
    this.hasOldSavepoint ||= this.saving !== undefined;
    this.saving = undefined;
    this.preparing = Promise.resolve();
  }

  private async query(model: string, method: string, args: Arguments | undefined): Promise<unknown> {
    if (this.hasEnded) throw lostTransaction();
    if (method === 'createMany' && STAGED_MODELS.has(model) && args && Object.keys(args).join() === 'data') {
      const rows = [args.data].flat() as Arguments[];
      for (const row of rows) this.own.push({ model, row });
      return { count: rows.length };
    }
    const isWrite = !READS.test(method);
    const isSeen = (staged: StagedRow): boolean => couldSee(staged, model, method, args);
    if (isWrite || this.own.some(isSeen) || this.kept.some(isSeen)) await this.prepare(isWrite);
    else if (model === 'task' && method === 'findUnique' && this.freeRetryKeys.has(whereOf(args)?.retryKey))
      return null;
    else await this.preparing;
    return this.call(model, method, args);
  }

  private call(model: string, method: string, args: Arguments | undefined): unknown {
    const query = (Reflect.get(this.direct, model) as Delegate)[method];
    if (!query) throw new TypeError(`${model} has no query ${method}`);
    return query(args);
  }

  /** Inserts what is staged: the rows of earlier units outside this unit's savepoint, and its own inside. */
  private prepare(willWrite: boolean): Promise<void> {
    this.freeRetryKeys.clear();
    this.preparing = this.preparing.then(async () => {
      if (this.hasEnded) throw lostTransaction();
      try {
        await this.insertKept();
      } catch (error) {
        this.spoiled = { error };
        throw error;
      }
      if (willWrite || this.own.length > 0) this.saving ??= this.save();
      await this.insert(this.own.splice(0));
    });
    return this.preparing;
  }

  private save(): Promise<unknown> {
    const { sql } = this.lane;
    const sent = [this.hasOldSavepoint && sql.run('RELEASE SAVEPOINT unit'), sql.run('SAVEPOINT unit')];
    return Promise.all(sent).catch((error: unknown) => {
      this.spoiled = { error };
    });
  }

  private insert(staged: StagedRow[]): Promise<unknown> {
    return Promise.all(
      [...new Set(staged.map(({ model }) => model))].map(async (model) =>
        this.call(model, 'createMany', { data: staged.filter((each) => each.model === model).map(({ row }) => row) }),
      ),
    );
  }
}
