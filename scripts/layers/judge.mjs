import { posix } from 'node:path';
import { CONFINED, LAYERS, OPEN_TO, STANDALONE } from './table.mjs';

// The formatter leaves one way to write each kind of import.
const IMPORT = /(?:^(?:import|export)\b[^;'"`]*?\bfrom |^import |\bimport\()'([^'\n]+)'/gm;

/** @type {(path: string, folder: string) => boolean} */
const isWithin = (path, folder) => path === folder || path.startsWith(`${folder}/`);

/**
 * The folder of the table that holds a path below `lib/`, and its row, which is -1 when it has none.
 * @param {string} path
 */
function layerOf(path) {
  const [top = '', below] = path.split('/');
  const split = LAYERS.findIndex((row) => row.includes(`${top}/*`));
  return split >= 0
    ? { name: `${top}/${below}`, row: split }
    : { name: top, row: LAYERS.findIndex((row) => row.includes(top)) };
}

/** @type {(from: string, to: string) => string | undefined} */
function faultWithinLib(from, to) {
  const [importer, imported] = [layerOf(from), layerOf(to)];
  if (importer.name === imported.name) return undefined;
  if (importer.name in STANDALONE) return `lib/${importer.name} imports nothing else of ours`;
  if (imported.name === 'generated') return undefined;
  const [, users] = Object.entries(STANDALONE).find(([name]) => name === imported.name) ?? [];
  if (users) return users.includes(importer.name) ? undefined : `only ${users.join(' and ')} may import it`;
  const unplaced = [importer, imported].find(({ row }) => row < 0);
  if (unplaced) return `lib/${unplaced.name} has no row in the table of layers`;
  return importer.row < imported.row ? undefined : `lib/${imported.name} is not below lib/${importer.name}`;
}

/** @type {(file: string, specifier: string) => string | undefined} */
function faultOf(file, specifier) {
  const [area = ''] = file.split('/');
  const target = specifier.startsWith('.') ? `@/${posix.join(posix.dirname(file), specifier)}` : specifier;
  const [, folders] = Object.entries(CONFINED).find(([name]) => isWithin(target, name)) ?? [];
  if (folders && !folders.some((folder) => isWithin(file, folder))) return `only ${folders.join(', ')} may import it`;
  if (area === 'components' && target.startsWith('node:')) return 'components run in the browser';
  if (area !== 'app' && isWithin(target, '@/app')) return 'nothing imports app';
  if (area === 'lib' && isWithin(target, '@/components')) return 'lib imports no component';
  if (!isWithin(target, '@/lib')) return undefined;

  const inLib = target.slice('@/lib/'.length);
  const [, open] = Object.entries(OPEN_TO).find(([name]) => name === area) ?? [];
  if (!open) return faultWithinLib(file.slice('lib/'.length), inLib);
  return open.some((folder) => isWithin(inLib, folder)) ? undefined : `it is not open to ${area}`;
}

/**
 * One line for each import that the table of layers forbids, whether of types, static or dynamic.
 * @param {string} file Its path from the project's root, with forward slashes.
 * @param {string} source
 */
export function forbiddenImports(file, source) {
  return [...source.matchAll(IMPORT)].flatMap(({ 0: text, 1: specifier = '', index }) => {
    const fault = faultOf(file, specifier);
    const line = source.slice(0, index + text.length).split('\n').length;
    return fault ? [`${file}:${line} imports ${specifier}, but ${fault}.`] : [];
  });
}
