import {
  Activity,
  Armchair,
  Handshake,
  Hotel,
  House,
  Link2,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Plane,
  Plug,
  ReceiptText,
  ShieldCheck,
  ShieldQuestionMark,
  Store,
  WalletCards,
} from 'lucide-react';

export interface NavigationGroup {
  title: string;
  pages: { path: `/${string}`; title: string; icon: LucideIcon }[];
}

/** Every page, in the order of the sidebar and the drawer. */
export const NAVIGATION: NavigationGroup[] = [
  {
    title: 'Start',
    pages: [
      { path: '/', title: 'Overview', icon: House },
      { path: '/assistant', title: 'Assistant', icon: MessagesSquare },
      { path: '/connect', title: 'Connect', icon: Plug },
    ],
  },
  {
    title: 'Services',
    pages: [
      { path: '/flights', title: 'Flights', icon: Plane },
      { path: '/check-in', title: 'Check-in', icon: Armchair },
      { path: '/hotels', title: 'Hotels', icon: Hotel },
      { path: '/shop', title: 'Shop', icon: Store },
      { path: '/deals', title: 'Deals', icon: Handshake },
    ],
  },
  {
    title: 'Spending',
    pages: [
      { path: '/orders', title: 'Orders', icon: ReceiptText },
      { path: '/mandates', title: 'Mandates', icon: WalletCards },
      { path: '/approvals', title: 'Approvals', icon: ShieldQuestionMark },
    ],
  },
  {
    title: 'Proving ground',
    pages: [
      { path: '/scenarios', title: 'Scenarios', icon: ListChecks },
      { path: '/traffic', title: 'Traffic', icon: Activity },
    ],
  },
  {
    title: 'Evidence',
    pages: [
      { path: '/ledger', title: 'Ledger', icon: Link2 },
      { path: '/trust', title: 'Trust', icon: ShieldCheck },
    ],
  },
];
