import { Bot, Link2, type LucideIcon, Store, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';

const PARTS: { icon: LucideIcon; title: string; text: string }[] = [
  {
    icon: UserRound,
    title: 'A person sets the limit',
    text: 'A mandate names an agent, a cap, a currency and a deadline. Only a person can issue one.',
  },
  {
    icon: Bot,
    title: 'An agent shops',
    text: 'It searches and buys over A2A, MCP or REST, with the mandate as its bearer token.',
  },
  {
    icon: Store,
    title: 'The seller checks',
    text: 'Ordered checks run on every purchase. A refusal names the check, the cause and what to do next.',
  },
  {
    icon: Link2,
    title: 'The ledger remembers',
    text: 'Each quote, refusal and payment is signed and chained, so anyone can verify what happened.',
  },
];

/** Who does what, shown until the tour has something of its own to show. */
export function Cast(): ReactNode {
  return (
    <ul className="grid gap-x-8 gap-y-5 py-3 sm:grid-cols-2 xl:grid-cols-4">
      {PARTS.map(({ icon: Icon, title, text }) => (
        <li key={title}>
          <Icon className="size-9 rounded-lg bg-accent-soft p-2 text-accent" />
          <h3 className="mt-3 font-semibold">{title}</h3>
          <p className="mt-1 text-muted">{text}</p>
        </li>
      ))}
    </ul>
  );
}
