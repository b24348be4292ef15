import { FlaskConical, Menu } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { formatInstant } from '@/components/ui/format';
import { Sidebar, WaitingCount } from './sidebar';
import { Wordmark } from './wordmark';

function Reading({
  name,
  className = '',
  children,
}: {
  name: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`flex min-w-0 items-baseline gap-1.5 ${className}`}>
      <dt className="shrink-0 text-muted">{name}</dt>
      <dd className="truncate font-medium">{children}</dd>
    </div>
  );
}

function Drawer(): ReactNode {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button variant="quiet" icon={Menu} aria-label="Menu" className="-ml-3">
      <WaitingCount />
    </Button>
  );
  return (
    <Dialog
      shape="drawer"
      title="Menu"
      description="The pages of this sandbox."
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <Sidebar onNavigate={() => setOpen(false)} />
    </Dialog>
  );
}

/** Always in view: which sandbox, which rail, what time it is there, and that nothing is real. */
export function TopBar(): ReactNode {
  const { sandbox, rail } = useSandbox();
  const now = useNow();
  return (
    <header className="sticky top-0 z-30 flex flex-wrap items-center justify-between gap-x-6 gap-y-1 border-b bg-surface px-4 py-2 text-xs lg:min-h-12 lg:px-8">
      <div className="flex items-center lg:hidden">
        <Drawer />
        <Wordmark />
      </div>
      <p className="flex items-center gap-1.5 rounded-full bg-warn-soft px-2.5 py-1 font-semibold text-warn lg:order-last">
        <FlaskConical className="size-3.5" />
        <span>
          <span className="max-sm:hidden">{rail.mode === 'test' ? 'Test mode' : 'Simulation'} · </span>Nothing is real
        </span>
      </p>
      <dl className="flex min-w-0 gap-x-5 max-lg:w-full lg:flex-1">
        <Reading name="Sandbox">{sandbox.id}</Reading>
        <Reading name="Rail" className="shrink-0">
          {rail.name}
        </Reading>
        <Reading name={sandbox.frozen ? 'Frozen at' : 'Clock'} className="shrink-0 tabular-nums max-md:hidden">
          {formatInstant(now.toISOString())}
        </Reading>
      </dl>
    </header>
  );
}
