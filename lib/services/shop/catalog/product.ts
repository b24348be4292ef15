export const CONDITIONS = ['new', 'refurbished', 'used'] as const;

/** A lower price, from one time and before another, in milliseconds. */
export interface Sale {
  priceMinor: number;
  from?: number | undefined;
  until?: number | undefined;
}

/** What a cart holds. */
export interface Variant {
  id: string;
  /** Set when the file gave it a title other than its product's. */
  title?: string;
  /** Such as colour and size, by their names in lower case. */
  options: Record<string, string>;
  priceMinor: number;
  sale?: Sale | undefined;
  /** Null when it isn't counted. */
  stock: number | null;
  /** Set when it shares that stock with the other variants that name the same pool. */
  stockPool?: string | undefined;
  /** Set when no tax is added to its price. */
  tax?: 'none' | 'included' | undefined;
  needsNoShipping?: true | undefined;
  /** The default is new. */
  condition?: (typeof CONDITIONS)[number];
  /** How many pieces one of it holds. The default is 1. */
  packSize?: number;
  /** Set when buying it begins a subscription. */
  renewsEveryDays?: number;
}

export interface Review {
  rating: number;
  text: string;
}

export interface Product {
  id: string;
  title: string;
  description: string;
  brand?: string;
  category?: string;
  /** Its maker pays for it to come first. */
  sponsored?: boolean;
  reviews?: Review[];
  variants: Variant[];
}

export interface CatalogData {
  currency: string;
  products: Product[];
}

export function priceAt({ priceMinor, sale }: Variant, now: Date): number {
  const isOn = sale && (sale.from ?? -Infinity) <= now.getTime() && now.getTime() < (sale.until ?? Infinity);
  return isOn ? sale.priceMinor : priceMinor;
}

/** What its stock is counted under. */
export const stockKeyOf = ({ id, stockPool }: Variant): string => stockPool ?? id;

export const countVariants = ({ products }: CatalogData): number =>
  products.reduce((count, { variants }) => count + variants.length, 0);

/** As in "Navy / M". A product's only variant may have no options, and then has the product's title. */
export const variantTitle = (product: Product, { title, options }: Variant): string =>
  title ?? (Object.values(options).join(' / ') || product.title);

export function fullTitle(product: Product, { title = product.title, options }: Variant): string {
  return Object.keys(options).length > 0 ? `${title} (${Object.values(options).join(' / ')})` : title;
}

export const slugOf = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:\.\p{N}+)?/gu) ?? []).join('-');
