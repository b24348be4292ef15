import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Shop' };

export { ShopPage as default } from '@/components/shop/shop-page';
