import { stripVTControlCharacters } from 'node:util';

const OPEN = String.raw`(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])`;
const CLOSE = String.raw`(?:</(?:think|thinking|thought|reasoning)>|\[/THINK\])`;

/** A block that is never closed runs to the end. */
const BLOCK = new RegExp(`${OPEN}[^]*?(?:${CLOSE}|$)`, 'gi');
/** A chat template may write the opening tag itself, which leaves only the closing one in the reply. */
const UNOPENED = new RegExp(`^[^]*${CLOSE}`, 'i');

/** What a person would read of an agent's words: no thinking, and no terminal codes. */
export const speechIn = (text: string): string =>
  stripVTControlCharacters(text).replace(BLOCK, '').replace(UNOPENED, '').trim();
