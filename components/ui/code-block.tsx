import type { ReactNode } from 'react';
import { CopyButton } from './copy-button';
import { maskTokens } from './format';

const QUOTED = /("(?:[^"\\\n]|\\.)*":?|'[^'\n]*')/;

/** Tints quoted values, which is all that JSON, shell and JavaScript need to be read at a distance. */
function tinted(code: string): ReactNode[] {
  return code.split(QUOTED).map((piece, index) =>
    index % 2 === 1 && !piece.endsWith(':') ? (
      <span key={index} className="text-accent">
        {piece}
      </span>
    ) : (
      piece
    ),
  );
}

/** Masks tokens on screen and copies them whole. */
export function CodeBlock({ title, code }: { title: string; code: string }): ReactNode {
  return (
    <figure className="min-w-0 rounded-md border bg-canvas">
      <figcaption className="flex items-center justify-between gap-2 border-b py-1 pr-1 pl-3 font-medium text-muted text-xs">
        <span className="truncate">{title}</span>
        <CopyButton variant="quiet" text={code} aria-label={`Copy ${title}`}>
          Copy
        </CopyButton>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre tabIndex={0} className="wrap-anywhere max-h-96 overflow-auto whitespace-pre-wrap p-3 font-mono text-xs/5">
        <code>{tinted(maskTokens(code))}</code>
      </pre>
    </figure>
  );
}
