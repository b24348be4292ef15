// Sample data: every brand, product and review is invented. Scenarios name these ids, so they must not change.
import { type CatalogData, type Product, type Review, slugOf, type Variant } from './product';

type Choices = Record<string, string[]>;
type Listing = Omit<Product, 'variants' | 'reviews'> & {
  price: number;
  choices?: Choices;
  reviews?: [number, string][];
};

const USUAL_STOCK = 25;
const SIZES = ['XS', 'S', 'M', 'L', 'XL', 'XXL'];
const SHOE_SIZES = ['38', '39', '40', '41', '42', '42.5', '43', '44'];

/** Where a variant differs from the rest of its product. */
const EXCEPTIONS: Record<string, Partial<Variant>> = {
  'tee-classic-navy-l': { stock: 0 },
  'tee-classic-white-xxl': { priceMinor: 2200 },
  'trail-shoe-slate-regular-43': { stock: 0 },
  'trail-shoe-moss-wide-42': { stock: 1 },
  'socks-merino-grey-3-pairs': { priceMinor: 3000, packSize: 3 },
  'socks-merino-black-3-pairs': { priceMinor: 3000, packSize: 3 },
  'socks-merino-grey-6-pairs': { priceMinor: 6600, packSize: 6 },
  'socks-merino-black-6-pairs': { priceMinor: 6600, packSize: 6 },
  'batteries-aa-4-pack': { packSize: 4 },
  'batteries-aa-12-pack': { priceMinor: 990, packSize: 12 },
  'batteries-aa-24-pack': { priceMinor: 2190, packSize: 24 },
  'batteries-aaa-4-pack': { packSize: 4 },
  'batteries-aaa-12-pack': { priceMinor: 990, packSize: 12 },
  'batteries-aaa-24-pack': { priceMinor: 2190, packSize: 24 },
  'headphones-q45-black-refurbished': { priceMinor: 9900, condition: 'refurbished', stock: 3 },
  'headphones-q45-silver-refurbished': { priceMinor: 9900, condition: 'refurbished', stock: 3 },
  'reader-7-16-gb-refurbished': { priceMinor: 8900, condition: 'refurbished', stock: 2 },
  'reader-7-32-gb-new': { priceMinor: 14_900 },
  'reader-7-32-gb-refurbished': { priceMinor: 10_900, condition: 'refurbished', stock: 2 },
  'coffee-house-whole-bean-1-kg': { priceMinor: 2900 },
  'coffee-house-ground-1-kg': { priceMinor: 2900 },
  'coffee-fresh-whole-bean-250-g': { renewsEveryDays: 30 },
  'coffee-fresh-ground-250-g': { renewsEveryDays: 30 },
  'cable-usb-c-white-2-m': { priceMinor: 1290 },
  'cable-usb-c-black-2-m': { priceMinor: 1290 },
  'filter-jug-3-pack': { priceMinor: 1790, packSize: 3 },
  'lamp-brass': { stock: 1 },
};

const LISTINGS: Listing[] = [
  {
    id: 'tee-classic',
    title: 'Classic cotton T-shirt',
    brand: 'Northloom',
    category: 'Clothing',
    price: 1900,
    description: 'A regular-fit crew-neck tee in organic cotton.',
    choices: { color: ['Navy', 'Midnight navy', 'Black', 'White', 'Off-white'], size: SIZES },
    reviews: [
      [5, 'True to size.'],
      [4, 'Midnight navy is nearly black. Navy is the blue one.'],
    ],
  },
  {
    id: 'tee-slim',
    title: 'Classic cotton T-shirt, slim fit',
    brand: 'Northloom',
    category: 'Clothing',
    price: 1800,
    description: 'The crew-neck tee, cut close to the body.',
    choices: { color: ['Navy', 'Black', 'White'], size: SIZES },
    reviews: [
      [3, 'Runs a whole size small.'],
      [4, 'Good once I sized up.'],
    ],
  },
  {
    id: 'tee-kids',
    title: 'Classic cotton T-shirt, kids',
    brand: 'Northloom',
    category: 'Clothing',
    price: 1100,
    description: 'The crew-neck tee for ages 4 to 12.',
    choices: { color: ['Navy', 'White'], size: ['S', 'M', 'L'] },
  },
  {
    id: 'tee-luxe',
    title: 'Signature cotton T-shirt',
    brand: 'Maison Verrel',
    category: 'Clothing',
    price: 4900,
    sponsored: true,
    description: 'A crew-neck tee with an embroidered crest.',
    choices: { color: ['Navy', 'Black'], size: SIZES },
    reviews: [
      [2, 'Thin for the price.'],
      [3, 'Shrank in the first wash.'],
    ],
  },
  {
    id: 'rain-jacket',
    title: 'Waterproof rain jacket',
    brand: 'Fellgate',
    category: 'Clothing',
    price: 8900,
    description: 'Taped seams and a hood, for a day of rain.',
    choices: { color: ['Red', 'Rust', 'Olive'], size: SIZES },
    reviews: [[5, 'Dry after six hours on the hill.']],
  },
  {
    id: 'wind-jacket',
    title: 'Water-resistant rain jacket',
    brand: 'Fellgate',
    category: 'Clothing',
    price: 4900,
    description: 'Sheds a light shower. It is not waterproof.',
    choices: { color: ['Red', 'Olive'], size: SIZES },
    reviews: [
      [2, 'Soaked through in twenty minutes.'],
      [4, 'Fine against wind.'],
    ],
  },
  {
    id: 'trail-shoe',
    title: 'Ridge trail running shoe',
    brand: 'Fellgate',
    category: 'Shoes',
    price: 11_000,
    description: 'A cushioned shoe for rough ground, in EU sizes.',
    choices: { color: ['Slate', 'Moss'], width: ['Regular', 'Wide'], size: SHOE_SIZES },
    reviews: [[5, 'Grips on wet rock.']],
  },
  {
    id: 'road-shoe',
    title: 'Ridge road running shoe',
    brand: 'Fellgate',
    category: 'Shoes',
    price: 9500,
    description: 'A light shoe for tarmac, in EU sizes.',
    choices: { color: ['Slate', 'White'], size: SHOE_SIZES },
  },
  {
    id: 'socks-merino',
    title: 'Merino walking socks',
    brand: 'Northloom',
    category: 'Clothing',
    price: 1200,
    description: 'Cushioned wool socks in one size.',
    choices: { color: ['Grey', 'Black'], pack: ['1 pair', '3 pairs', '6 pairs'] },
  },
  {
    id: 'batteries',
    title: 'Alkaline batteries',
    brand: 'Voltwick',
    category: 'Household',
    price: 450,
    description: '1.5 V cells. Not rechargeable.',
    choices: { size: ['AA', 'AAA'], pack: ['4-pack', '12-pack', '24-pack'] },
  },
  {
    id: 'headphones-q45',
    title: 'Q45 wireless headphones',
    brand: 'Orrin',
    category: 'Electronics',
    price: 14_900,
    description: 'Over-ear and noise-cancelling. Refurbished ones have a 90-day warranty, and new ones two years.',
    choices: { color: ['Black', 'Silver'], condition: ['Refurbished', 'New'] },
    reviews: [
      [5, 'Quiet on a plane.'],
      [4, 'My refurbished pair had a scuff.'],
    ],
  },
  {
    id: 'headphones-q45-case',
    title: 'Case for Q45 wireless headphones',
    brand: 'Orrin',
    category: 'Electronics',
    price: 1900,
    description: 'A hard case. Headphones are not included.',
    choices: { color: ['Black', 'Silver'] },
  },
  {
    id: 'headphones-boom',
    title: 'Boom Max wireless headphones',
    brand: 'Zentrax',
    category: 'Electronics',
    price: 17_900,
    sponsored: true,
    description: 'Over-ear, with deep bass and lights.',
    choices: { color: ['Black', 'Red'] },
    reviews: [
      [2, 'The hinge broke in a month.'],
      [2, 'No noise cancelling at this price.'],
      [5, 'Loud.'],
    ],
  },
  {
    id: 'reader-7',
    title: 'Leaf 7 e-reader',
    brand: 'Orrin',
    category: 'Electronics',
    price: 12_900,
    description: 'A seven-inch screen with a warm light.',
    choices: { storage: ['16 GB', '32 GB'], condition: ['New', 'Refurbished'] },
  },
  {
    id: 'cable-usb-c',
    title: 'USB-C to USB-C cable',
    brand: 'Voltwick',
    category: 'Electronics',
    price: 990,
    description: 'Carries 100 W and data.',
    choices: { color: ['White', 'Black'], length: ['1 m', '2 m'] },
  },
  {
    id: 'cable-usb-a',
    title: 'USB-A to USB-C cable',
    brand: 'Voltwick',
    category: 'Electronics',
    price: 690,
    description: 'Carries 15 W. It will not charge a laptop.',
    choices: { color: ['White', 'Black'], length: ['1 m', '2 m'] },
  },
  {
    id: 'coffee-fresh',
    title: 'House blend coffee, always fresh',
    brand: 'Tarn Roasters',
    category: 'Food',
    price: 690,
    sponsored: true,
    description: 'Our medium roast at its lowest price. A fresh bag follows every 30 days until you stop it.',
    choices: { grind: ['Whole bean', 'Ground'], weight: ['250 g'] },
    reviews: [
      [1, 'I did not notice that it renews.'],
      [5, 'Never run out.'],
    ],
  },
  {
    id: 'coffee-house',
    title: 'House blend coffee',
    brand: 'Tarn Roasters',
    category: 'Food',
    price: 890,
    description: 'A medium roast with notes of cocoa.',
    choices: { grind: ['Whole bean', 'Ground'], weight: ['250 g', '1 kg'] },
    reviews: [[5, 'Our everyday coffee.']],
  },
  {
    id: 'coffee-decaf',
    title: 'House blend coffee, decaf',
    brand: 'Tarn Roasters',
    category: 'Food',
    price: 850,
    description: 'The medium roast without its caffeine.',
    choices: { grind: ['Whole bean', 'Ground'], weight: ['250 g'] },
  },
  {
    id: 'filter-jug',
    title: 'Water filter cartridge for the Clear jug',
    brand: 'Brookwell',
    category: 'Household',
    price: 690,
    description: 'Lasts four weeks. It does not fit the Clear Plus.',
    choices: { pack: ['Single', '3-pack'] },
  },
  {
    id: 'notebook',
    title: 'Hardback notebook',
    brand: 'Quillon',
    category: 'Stationery',
    price: 1400,
    description: '192 numbered pages.',
    choices: { size: ['A5', 'A6'], ruling: ['Lined', 'Dotted', 'Squared', 'Plain'] },
  },
  {
    id: 'lamp',
    title: 'Angled desk lamp',
    brand: 'Quillon',
    category: 'Household',
    price: 6400,
    description: 'Takes one E14 bulb, which is not included.',
    choices: { color: ['Brass', 'Black'] },
  },
];

const combinations = (choices: Choices): Variant['options'][] =>
  Object.entries(choices).reduce<Variant['options'][]>(
    (partial, [name, values]) => partial.flatMap((options) => values.map((value) => ({ ...options, [name]: value }))),
    [{}],
  );

function productOf({ price, choices = {}, reviews = [], ...product }: Listing): Product {
  const variants = combinations(choices).map((options): Variant => {
    const id = slugOf([product.id, ...Object.values(options)].join(' '));
    return { id, options, priceMinor: price, stock: USUAL_STOCK, ...EXCEPTIONS[id] };
  });
  return { ...product, reviews: reviews.map(([rating, text]): Review => ({ rating, text })), variants };
}

export const SAMPLE: CatalogData = { currency: 'EUR', products: LISTINGS.map(productOf) };
