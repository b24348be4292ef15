import { execFile } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';

export const PROVIDERS = /** @type {const} */ (['sqlite', 'postgresql']);

/**
 * @param {string} model The text of prisma/schema.prisma.
 * @param {string} provider
 * @returns {string}
 */
export function modelFor(model, provider) {
  return model
    .replace('provider = "sqlite"', `provider = "${provider}"`)
    .replace('../lib/generated/sqlite', `./${provider}`);
}

/** @param {string} output */
export async function generateClients(output) {
  const model = readFileSync('prisma/schema.prisma', 'utf8');
  // Generating never runs the schema engine, but Prisma would download it unless told that it has one.
  const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  await Promise.all(
    PROVIDERS.map(async (provider) => {
      const schema = `${output}/${provider}.prisma`;
      writeFileSync(schema, modelFor(model, provider));
      const args = ['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', schema];
      await promisify(execFile)(process.execPath, args, { env });
      rmSync(schema);
    }),
  );
}
