import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button';

/** Long enough for any browser to have begun reading it. */
const KEPT_MS = 60_000;

type Props = Pick<ButtonProps, 'small' | 'children'> & { name: string; type: string; text: string };

/** Saves text as a file. It goes by a blob, since browsers limit or block `data:` addresses. */
export function DownloadButton({ name, type, text, ...button }: Props): ReactNode {
  function save(): void {
    const href = URL.createObjectURL(new Blob([text], { type }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  }
  return <Button icon={Download} onClick={save} {...button} />;
}
