// Writes the library's declarations to dist/types, with the paths that only this project understands made relative.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

const OUT = 'dist/types';

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.types.json'], {
  stdio: 'inherit',
});

const files = readdirSync(OUT, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.d.ts'))
  .map((name) => join(OUT, name));
for (const file of files) {
  const text = readFileSync(file, 'utf8').replace(
    /(from |import\()(['"])(@\/|\.\.?\/|\.(?=['"]))([^'"]*)\2/g,
    (_all, lead, _quote, start, rest) => {
      const target = start === '@/' ? join(OUT, rest) : join(dirname(file), start + rest);
      const module = files.includes(`${target}.d.ts`) ? target : join(target, 'index');
      return `${lead}'./${relative(dirname(file), module).replaceAll(sep, '/')}.js'`;
    },
  );
  writeFileSync(file, text);
}
