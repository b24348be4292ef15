import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

export interface Tab {
  title: string;
  content: ReactNode;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <Radix.Root defaultValue="0">
      <Radix.List aria-label={label} className="flex flex-wrap gap-x-4 border-b">
        {tabs.map(({ title }, index) => (
          <Radix.Trigger
            key={title}
            value={String(index)}
            className="-mb-px border-transparent border-b-2 py-1.5 font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-accent"
          >
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ title, content }, index) => (
        <Radix.Content key={title} value={String(index)} className="mt-3 space-y-3">
          {content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
