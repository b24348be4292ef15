import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Orders' };

export { OrdersPage as default } from '@/components/orders/orders-page';
