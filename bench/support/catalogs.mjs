const MATERIALS = ['Cotton', 'Linen', 'Wool', 'Denim', 'Fleece'];
const GARMENTS = ['shirt', 'jacket', 'scarf', 'dress', 'cap', 'sock', 'apron'];
const COLOURS = ['Navy', 'Black', 'Olive', 'Rust', 'Cream', 'Grey', 'Teal', 'Plum', 'Sand', 'Red', 'Sky'];
const SIZES = ['S', 'M', 'L', 'XL'];
const SHOPIFY_HEADER =
  'Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,' +
  'Variant Grams,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Fulfillment Service,' +
  'Variant Price,Variant Compare At Price,Variant Requires Shipping,Variant Taxable,Variant Barcode,Image Src,Status';

/** @type {(choices: string[], at: number) => string | undefined} */
const pick = (choices, at) => choices[at % choices.length];
/** @param {number} at */
const titleOf = (at) => `${pick(MATERIALS, at)} ${pick(GARMENTS, at)} no. ${at}`;
/** @type {(header: string, count: number, rowAt: (at: number) => string) => Buffer<ArrayBuffer>} */
const fileOf = (header, count, rowAt) =>
  Buffer.from([header, ...Array.from({ length: count }, (_, at) => rowAt(at))].join('\r\n'));

/** @param {number} at */
const bodyOf = (at) =>
  `"<p>Our <strong>${titleOf(at)}</strong> is soft &amp; light, and cut for every day. It keeps its shape, wash after wash.</p>\n` +
  `<ul>\n<li>Lined with cotton</li>\n<li>Wash at 30°</li>\n<li><a href=""https://shop.invalid/care"">Care guide</a></li>\n</ul>"`;

/**
 * An invented export, in which a product's first row has its title and HTML body.
 * @param {number} variants
 * @param {number} perProduct At most 4.
 */
export const shopifyExport = (variants, perProduct) =>
  fileOf(SHOPIFY_HEADER, variants, (at) => {
    const [product, isFirst] = [Math.floor(at / perProduct), at % perProduct === 0];
    const shared = isFirst
      ? `${titleOf(product)},${bodyOf(product)},Maker ${product % 40},Clothing,"new, casual",TRUE,Color`
      : ',,,,,,';
    const options = `${pick(COLOURS, product)},${isFirst ? 'Size' : ''},${pick(SIZES, at)}`;
    const sale = `SKU${at},250,shopify,${at % 30},deny,manual,${10 + (at % 90)}.50,,TRUE,TRUE,${4e12 + at}`;
    return `item-${product},${shared},${options},${sale},https://shop.invalid/files/${at}.jpg,${isFirst ? 'active' : ''}`;
  });

/**
 * An invented feed in which each variant is a product, which is the most for a search to look through.
 * @param {number} variants
 */
export const merchantFeed = (variants) =>
  fileOf('id\ttitle\tdescription\tprice\tavailability\tcolor\tsize\tbrand', variants, (at) =>
    [
      `SKU${at}`,
      titleOf(at),
      'Soft and light, lined with cotton, and cut for every day.',
      `${10 + (at % 90)}.50 EUR`,
      at % 30 ? 'in_stock' : 'out_of_stock',
      pick(COLOURS, at),
      pick(SIZES, at),
      `Maker ${at % 40}`,
    ].join('\t'),
  );
