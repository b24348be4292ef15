import { renderUnicodeCompact } from 'uqr';

/** The code's light squares are the drawn ones, so it would come out inverted on a light terminal. */
const whiteOnBlack = (line: string): string => `\u001b[97;40m${line}\u001b[0m`;

/** What `--lan` prints, for a room to join by. */
export function invitation(origins: string[], { guests, colour }: { guests: boolean; colour: boolean }): string {
  const [first = '', ...others] = origins;
  const code = renderUnicodeCompact(first, { border: 2 }).split('\n');
  return [
    `Join from this network at ${first}`,
    ...others.map((origin) => `  or ${origin}`),
    '',
    ...code.map((line) => `  ${colour ? whiteOnBlack(line) : line}`),
    '',
    'Warning: this is plain HTTP. Anyone on the network can read and alter it, sessions and tokens included.',
    'Use the sign-in link above before you show this terminal: whoever opens it first is the operator.',
    guests ? 'Each visitor can start a guest sandbox.' : 'Guests are off, so visitors cannot start a sandbox.',
    '',
  ].join('\n');
}
