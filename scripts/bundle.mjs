import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** Every start loads these, and Node takes longer to find their hundreds of files than to run them. */
const BUNDLED =
  `zod jose yaml jsonata chrono-node hono csv-parse html-to-text saxes luxon commander cross-spawn picomatch tinyglobby
  ipaddr.js minisearch bcbp @noble/curves @a2a-js/sdk @modelcontextprotocol/server @prisma/client`.split(/\s+/);

/** @type {import('esbuild').Plugin} Half of Zod is its messages in other languages, which nothing here asks for. */
const zodInEnglish = {
  name: 'zod-in-english',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

// Next.js replaces the global Date with a wrapper whose every date has a shape of its own, which slows all code that meets one.
// The server's modules load before it does, and so keep the built-in.
const BANNER = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url);
const { Date } = globalThis;`;

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { main: 'lib/cli/main.ts', index: 'lib/harness/index.ts', scenarios: 'lib/draws/index.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  plugins: [zodInEnglish],
  banner: { js: BANNER },
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  metafile: true,
  logLevel: 'warning',
});

const folders = new Set(
  Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
);
const licences = [...folders].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^(licen[cs]e|notice)/i.test(name))
    .map((name) => `${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(`${folder}/${name}`, 'utf8')}`),
);
writeFileSync('dist/LICENSES.txt', licences.join('\n\n'));
