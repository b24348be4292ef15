import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';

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
export function generateClients(output) {
  const model = readFileSync('prisma/schema.prisma', 'utf8');
  for (const provider of PROVIDERS) {
    const schema = `${output}/${provider}.prisma`;
    writeFileSync(schema, modelFor(model, provider));
    execFileSync(
      process.execPath,
      ['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', schema],
      {
        stdio: 'inherit',
        // Generating never runs the schema engine, but Prisma would download it unless told that it has one.
        env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
      },
    );
    rmSync(schema);
  }
}
