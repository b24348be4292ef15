import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { connectPostgresql } from '@/lib/db/postgresql';
import { withShortcuts } from '@/lib/db/shortcuts';
import { connectSqlite } from '@/lib/db/sqlite';
import { testFolder } from '../support/cli';
import { holds } from '../support/property';
import { describeProviders, newPostgresDatabase, ROOT } from '../support/runtime';

const text = fc.oneof(fc.constantFrom('a', "'; --", '$1', '?', '1', 'é😀'), fc.string());
const date = fc.date({ min: new Date(0), max: new Date('2999-12-31'), noInvalidDate: true });
const columns = {
  seed: text,
  frozen: fc.boolean(),
  headSeq: fc.oneof(fc.constant(0), fc.integer()),
  faults: fc.option(text, { freq: 2 }),
  activeAt: fc.oneof(fc.constant(new Date(0)), date),
};
const some = fc.record(columns, { requiredKeys: [] });
const id = fc.constantFrom('one', 'two', 'three');
const among = fc.record(
  { id: fc.record({ in: fc.array(fc.oneof(id, text), { maxLength: 70, size: 'max' }) }), ...columns },
  { requiredKeys: ['id'] },
);
const compared = (operand) =>
  fc.dictionary(fc.constantFrom('lt', 'lte', 'gt', 'gte'), operand, { minKeys: 1, maxKeys: 1, noNullPrototype: true });
const optional = (value) => fc.option(value, { nil: undefined, freq: 2 });
const ranged = fc.oneof(
  fc.record({ headSeq: compared(columns.headSeq) }),
  fc.record({ activeAt: compared(columns.activeAt) }),
  fc.record({ headSeq: fc.record({ gt: optional(columns.headSeq), lt: optional(columns.headSeq) }) }),
  fc.record({ faults: fc.constant({ not: null }) }),
  fc.record({ faults: fc.record({ notIn: fc.array(text, { maxLength: 3 }) }) }),
);
const listed = fc.record(
  {
    where: fc.oneof(some, among, ranged, fc.record({ seed: optional(text), frozen: fc.boolean() })),
    select: fc.record({ id: fc.constant(true), activeAt: fc.boolean(), frozen: fc.constant(true) }),
    orderBy: fc.record({ id: fc.constantFrom('asc', 'desc') }),
    take: fc.integer({ min: 0, max: 3 }),
  },
  { requiredKeys: ['where', 'orderBy'] },
);
const REST = {
  ownerId: 'o',
  clockAnchor: new Date(1),
  clockSetAt: new Date(2),
  createdAt: new Date(3),
  strict: true,
  searchesPerDay: 1,
  searchesPerMonth: 2,
  headHash: 'h',
};

const query = fc.oneof(
  fc.tuple(
    fc.constantFrom('findUnique', 'findUniqueOrThrow'),
    fc.record({ where: fc.record({ id, ...columns }, { requiredKeys: ['id'] }) }),
  ),
  fc.tuple(fc.constant('findMany'), listed),
  fc.tuple(
    fc.constant('findFirst'),
    listed.map(({ where, orderBy }) => ({ where, orderBy })),
  ),
  fc.tuple(fc.constant('deleteMany'), fc.record({ where: fc.oneof(among, ranged) })),
  fc.tuple(
    fc.constant('updateMany'),
    fc.record({
      where: fc.constant({ headSeq: 0 }),
      data: fc.record({
        headSeq: fc.oneof(fc.record({ increment: fc.nat(99) }), fc.record({ decrement: fc.nat(99) })),
      }),
    }),
  ),
  fc.tuple(fc.constant('count'), fc.record({ where: fc.oneof(some, among) })),
  fc.tuple(fc.constant('updateMany'), fc.record({ where: fc.oneof(some, among), data: some })),
  fc.tuple(fc.constant('updateManyAndReturn'), fc.record({ where: fc.record({ id }), data: some })),
);

async function connect(provider) {
  const migrations = join(ROOT, 'prisma', 'migrations', provider);
  const connection = await (provider === 'sqlite'
    ? connectSqlite(join(testFolder(), 'store.db'), migrations)
    : connectPostgresql(await newPostgresDatabase(), migrations));
  onTestFinished(() => connection.close());
  return connection;
}

describeProviders('our own SQL', (provider) => {
  test('answers and stores just what Prisma would, in any time zone', async () => {
    const zone = process.env.TZ;
    process.env.TZ = 'Asia/Kathmandu';
    onTestFinished(() => void (zone === undefined ? delete process.env.TZ : Object.assign(process.env, { TZ: zone })));
    const [{ client: prisma, sql, begin, rollback }] = (await connect(provider)).lanes;

    const play = async (wrap, [first, ...others], queries) => {
      await begin([], new Date());
      try {
        const { sandbox } = wrap(prisma);
        const answers = [
          await sandbox.create({ data: { id: 'one', ...REST, ...first } }),
          await sandbox.createMany({ data: others.map((row, at) => ({ id: ['two', 'three'][at], ...REST, ...row })) }),
        ];
        for (const [method, args] of queries)
          answers.push(await sandbox[method](args).catch((error) => error.code ?? Promise.reject(error)));
        // Prisma finds a date only if it is stored in its own spelling.
        const byDate = await prisma.sandbox.count({ where: { activeAt: first.activeAt } });
        return JSON.stringify([answers, byDate, await prisma.sandbox.findMany({ orderBy: { id: 'asc' } })]);
      } finally {
        await rollback();
      }
    };

    await holds(
      fc.asyncProperty(
        fc.array(fc.record(columns), { minLength: 1, maxLength: 3 }),
        fc.array(query, { maxLength: 8 }),
        async (rows, queries) => {
          const ours = await play((prisma) => withShortcuts(prisma, sql), rows, queries);
          expect(JSON.parse(ours)).toEqual(JSON.parse(await play((prisma) => prisma, rows, queries)));
        },
      ),
      90,
    );
  });

  test('counts up and finds a row by a key of several columns, as Prisma would', async () => {
    const [{ client: prisma, sql, begin, rollback }] = (await connect(provider)).lanes;
    const play = async ({ sandbox, counter }, steps) => {
      await begin([], new Date());
      await sandbox.create({ data: { id: 'one', ...REST, seed: '', frozen: true, headSeq: 0, activeAt: new Date(0) } });
      const answers = [];
      for (const [name, holder, used] of steps) {
        const key = { sandboxId: 'one', name, holder, period: 'day' };
        const where = { sandboxId_name_holder_period: key };
        answers.push(
          await counter.findUnique({ where }),
          await counter.upsert({ where, create: { ...key, used }, update: { used: { increment: used } } }),
        );
      }
      await rollback();
      return answers;
    };
    await holds(
      fc.asyncProperty(
        fc.array(fc.tuple(id, fc.constantFrom('a', "'; --"), fc.nat(9)), { minLength: 6 }),
        async (steps) => {
          expect(await play(withShortcuts(prisma, sql), steps)).toEqual(await play(prisma, steps));
        },
      ),
      10,
    );
  });

  test.each(['findUnique', 'updateMany'])('%s refuses a filter that is undefined', async (method) => {
    const { client, sql } = (await connect(provider)).reader;
    const where = { id: undefined, sandboxId: 'default' };
    const args = method === 'updateMany' ? { where, data: { subject: 'x' } } : { where };
    await expect(withShortcuts(client, sql).token[method](args)).rejects.toThrow('id, which is undefined');
  });

  test('cannot write outside a transaction, or through the reader', async () => {
    const { reader, lanes } = await connect(provider);
    const write = ({ client, sql }) =>
      withShortcuts(client, sql).storeLock.create({ data: { id: 1, lockedAt: new Date() } });
    await expect(write(lanes[0])).rejects.toMatchObject({
      cause: { message: expect.stringContaining('lost its transaction') },
    });
    await expect(write(reader)).rejects.toThrow(/read-?only/);
  });
});
