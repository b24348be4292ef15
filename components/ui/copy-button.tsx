import { Check, Copy, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, type ButtonProps } from './button';
import { copyText } from './clipboard';

const FEEDBACK_MS = 2000;
const STATES = {
  idle: { icon: Copy, said: '' },
  copied: { icon: Check, said: 'Copied' },
  failed: { icon: X, said: 'Not copied' },
};

interface Props extends Pick<ButtonProps, 'variant' | 'children' | 'aria-label'> {
  /** A function, when the text has to be fetched first. */
  text: string | (() => Promise<string>);
}

export function CopyButton({ text, children, ...rest }: Props): ReactNode {
  const [state, setState] = useState<keyof typeof STATES>('idle');
  const { icon, said } = STATES[state];

  useEffect(() => {
    if (state === 'idle') return;
    const timer = setTimeout(() => setState('idle'), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy(): Promise<void> {
    try {
      await copyText(typeof text === 'string' ? text : await text());
      setState('copied');
    } catch {
      setState('failed');
    }
  }

  return (
    <span className="relative inline-flex">
      <Button small icon={icon} onClick={copy} {...rest}>
        {children}
      </Button>
      <span
        aria-live="polite"
        className="absolute right-0 bottom-full z-10 mb-1 whitespace-nowrap rounded bg-ink px-1.5 py-0.5 font-sans text-surface text-xs empty:p-0"
      >
        {said}
      </span>
    </span>
  );
}
