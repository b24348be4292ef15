import clsx from 'clsx';
import { CircleCheck, CircleX, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TINT, type Tone } from './tone';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleX,
};
const ROLES: Partial<Record<Tone, string>> = { good: 'status', warn: 'status', bad: 'alert' };

interface Props {
  tone: Tone;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, actions, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={ROLES[tone]}
      className={clsx('flex flex-wrap items-center gap-x-4 gap-y-2.5 rounded-md p-3', TINT[tone])}
    >
      <div className="flex min-w-0 flex-1 basis-72 gap-2.5">
        <Icon className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 space-y-1">
          <p className="font-semibold">{title}</p>
          {children && <div className="space-y-1 text-ink">{children}</div>}
        </div>
      </div>
      {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
