import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeEach, describe, expect, inject, test } from 'vitest';
import { LIMITS } from '@/lib/base/limits';
import { createServices } from '@/lib/registry/services';
import { readScenarioFile } from '@/lib/scenarios/files';
import { fareground } from '../support/cli';
import { startRun } from '../support/in-run';
import { newSandbox, refusalOf, sandboxAt, succeeded } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';
import { ADDRESS, COFFEE, loadCatalog, newShopper } from '../support/shop';

const FEED = `id,title,description,price,availability,item_group_id,color,size
Mug-R,Café mug,"Holds 12"" of tea, hot",1299.50 EUR,in_stock,mug,Red,S
Mug-B,Café mug,,9.00 EUR,out_of_stock,mug,Blue,S
pen,Pen,Writes,2.00 EUR,in stock,,,
`;
const LOADED = {
  products: 2,
  variants: 3,
  price_range: { min_minor: 200, max_minor: 129_950, currency: 'EUR' },
  warnings: [],
};
const SAVED = `\uFEFFSpring range;;;;;;;\r\n;;;;;;;\r\nID;Title;DESCRIPTION; Price ;Availability;Item Group ID;Colour;Size\r
Mug-R;Café mug;"Holds 12"" of tea, hot";1.299,50 €;In Stock;mug;Red;S\r\n\r\nMug-B;Café mug;;9;Out of stock;mug;Blue;S\r
pen;Pen;Writes;2,00;IN_STOCK;;;\r\n;;;;;;;\r\n`;
const SHOPIFY_ROWS = `
tee,Tee,"<p>Soft &amp; light</p><script>alert(1)</script>",active,Size,S,T-S,1500.00,shopify,2,deny,
tee,,,,,M,,1600.00,,0,deny,
tee,,,,,,,,,,,https://images.invalid/tee.png
cap,Cap,,draft,Title,Default Title,C,900.00,shopify,1,deny,
`;
const SHOPIFY_HEADERS = [
  'Handle,Title,Body (HTML),Status,Option1 Name,Option1 Value,Variant SKU,Variant Price,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Image Src',
  'URL handle,Title,Description,Status,Option1 name,Option1 value,SKU,Price,Inventory tracker,Inventory quantity,Continue selling when out of stock,Product image URL',
];

const folder = mkdtempSync(join(tmpdir(), 'fareground-catalog-'));
afterAll(() => rmSync(folder, { recursive: true }));

let sandbox, shopper;
beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
  shopper = await newShopper(sandbox);
});

const upload = (body, query = '') => loadCatalog(sandbox, body, query);

describe('a file', () => {
  test.each([
    ['semicolons, a title and decimal commas', SAVED],
    ["an old Mac's line endings", SAVED.replaceAll('\r\n', '\r')],
    ['tabs in UTF-16', Buffer.from(SAVED.replaceAll(';', '\t'), 'utf16le')],
  ])('with %s gives the same shop as a clean one', async (_name, saved) => {
    expect(await upload(FEED)).toEqual(LOADED);
    const clean = await shopper.search();
    expect(clean.products[0].variants).toMatchObject([
      { id: 'Mug-R', price_minor: 129_950, available: true },
      { id: 'Mug-B', available: false },
    ]);
    expect(await upload(saved)).toEqual(LOADED);
    expect(await shopper.search()).toEqual(clean);
    expect((await shopper.search({ query: 'cafe' })).products).toHaveLength(1);
  });

  test.each(SHOPIFY_HEADERS)('from Shopify sells in yen, under %s', async (header) => {
    const loaded = await upload(header + SHOPIFY_ROWS, '?currency=JPY');
    expect(loaded).toMatchObject({
      products: 1,
      variants: 2,
      warnings: [expect.stringMatching(/Row 5.*draft/), expect.stringMatching(/not read/)],
    });
    expect((await shopper.search()).products).toMatchObject([
      {
        description: 'Soft & light',
        variants: [
          { id: 'T-S', price_minor: 1500, stock: 2 },
          { id: 'tee-m', stock: null },
        ],
      },
    ]);
    const order = await (await newShopper(sandbox, { currency: 'JPY' })).buy({ 'T-S': 2 });
    expect(order).toMatchObject({ paid_minor: 3000 + 630 + 490 + 103, currency: 'JPY' });
  });

  test.each([
    ['id,title,price\na,A,1\nb,B,"1,299"', /Row 3, column "price".*two readings/],
    ['id,title,price\na,A,1 EUR\nb,B,1 USD', /Row 3, column "price".*USD/],
    ['id,title,price\na,A,1,50', /Row 2 has 4 cells, and the header has 3/],
    ['id,title,price\na,A,-1', /Row 2, column "price"/],
    ['id,title,price\na,A,1\n\na,B,2', /Row 4, column "id".*row 2/],
    ['id,title,price\na,"A,1\nb,B,2', /Row 2, column "title".*never closed/],
    ['id,title,price\na,"A,1\nb,"B",2', /Row 2, column "title".*never closed/],
    ['id,title,price,description\na,A,1,50,', /Row 2 has 5 cells/],
    ['id,title,price,brand\na,A,1,Acme\nb,B,1,299.00,', /Row 3 has 5 cells/],
    ['id,title,price,brand,color\na,A,1,299.00', /Row 2, column "price".*1,299.00/],
    ['id,title,Price (£)\na,A,1 EUR', /Row 2, column "Price \(£\)".*says £/],
    ['id,title,Price (¥)\na,A,500', /says ¥.*give the currency/],
    ['id,title,price,sale_price\na,A,9 EUR,5 USD', /Row 2, column "sale_price".*USD/],
    ['id,title,price,sale_price,sale_price_effective_date\na,A,9,5,1/2/2027', /Row 2.*two dates/],
    ['id,title,price,sale_price,sale_price_effective_date\na,A,9,5,2027-03-01/2027-02-01', /ends before it begins/],
    ['id,title,price_minor\na,A,12.50', /whole number of minor units/],
    ['ID,Type,Name,Regular price,Parent\n2,variation,A,1,id:1', /Row 2, column "Parent"/],
    ['[{"id":"a"}]', /Save it as JSON Lines/],
    ['<rss><item><title>A & B</title></item></rss>', /Line 1: the XML is not well formed/],
    ['<rss><item><id>a</id><title>A</title><price>1</price></item><item><id>b</id>', /not well formed/],
    ['<rss><item><id>a</id><title>A</title></item></rss>', /Item 1, field "price": it is empty/],
    ['{"id":"a","title":"A","price":"1"}\n{"id":', /Line 2 is not valid JSON/],
    ['"Spring\nrange"\n\nid,title,price\na,A,x', /Row 4, column "price"/],
    ['id,title,price,quantity\na,A,1,1.000', /Row 2, column "quantity".*two readings/],
    ['id,title,price,currency\na,A,1,GBP\nb,B,1,USD', /Row 3, column "currency".*USD.*GBP/],
    ['id,title,price\na,A,¥500', /Row 2, column "price".*give the currency/],
    ['id,title,price\na,A,1\nA,B,1', /Row 3, column "id".*row 2/],
    ['Handle,Title,SKU,Price\na,A,4.00638E+12,1', /Row 2, column "SKU".*rounded/],
    ['Handle,Title,Price\na,,1', /Row 2, column "Title".*no row above/],
    ['\n\nid,title,price\n\n\na,A,1\n\nb,"B', /Row 8, column "title".*never closed/],
    ['id,title\na,A', /no column "price"/],
    [Buffer.from('id,title,price\na,Café,1', 'latin1'), /Row 2, column "title".*UTF-8/],
    ['id,title,price\n', /no product/],
    ['', /No header/],
  ])('that is bad is refused, and the old catalogue stays: %s', async (file, message) => {
    await upload(FEED);
    expect((await upload(file)).error.message).toMatch(message);
    expect(succeeded(await sandbox.control('GET', '/catalog'))).toMatchObject({ variants: 3, sample: false });
  });

  test.each([
    ['price,quantity\na,A,"¥1,500","1,200"', '?currency=JPY', { price_minor: 1500, currency: 'JPY', stock: 1200 }, []],
    ['price\na,A,Rp 15.000.000', '?currency=IDR', { price_minor: 1_500_000_000 }, []],
    ['price\na,A,4.990 Ft', '?currency=HUF', { price_minor: 499_000 }, []],
    ['price\na,A,4990.50 PKR', '', { price_minor: 499_050 }, []],
    ['price\na,A,1.500 KWD', '', { price_minor: 1500, currency: 'KWD' }, []],
    ['price,Currency\na,A,12.5,gbp', '', { price_minor: 1250, currency: 'GBP' }, []],
    ['price\na,A,$12', '', { price_minor: 1200, currency: 'USD' }, [expect.stringMatching(/read as USD/)]],
    ['Price (£)\na,A,12', '', { price_minor: 1200, currency: 'GBP' }, []],
    ['Price in CHF\na,A,12', '', { price_minor: 1200, currency: 'CHF' }, []],
    ['price_usd\na,A,$12', '', { price_minor: 1200, currency: 'USD' }, []],
    ['Price (A$)\na,A,12', '', { currency: 'AUD' }, []],
    ['Price ($)\na,A,12', '?currency=CAD', { currency: 'CAD' }, []],
    ['Price (¥)\na,A,500', '?currency=JPY', { price_minor: 500 }, []],
    ['price,inventory_quantity\na,A,1250,4', '?currency=GBP&minor_units=true', { price_minor: 1250, stock: 4 }, []],
    ['price\na,A,1500', '?currency=KWD&minor_units=true', { price_minor: 1500 }, []],
    [
      'price,sale_price\na,A,9 EUR,0.00 EUR',
      '',
      { price_minor: 900 },
      [expect.stringMatching(/Row 2.*sale price is zero/)],
    ],
  ])('is previewed, and changes nothing: %j', async (rest, query, variant, warnings) => {
    const read = await upload(`id,title,${rest}`, `${query || '?'}&preview=true`);
    expect(read).toMatchObject({ preview: [variant], warnings });
    expect(succeeded(await sandbox.control('GET', '/catalog')).sample).toBe(true);
  });

  test('with a misspelt option is refused', async () => {
    expect((await upload(FEED, '?previw=true')).error.message).toMatch(/"previw".*preview/);
  });

  test.each([
    ['one endless row', `a,A,1${','.repeat(3e6)}`, /Row 2 is longer than the limit/],
    ['endless empty rows', ',,\n'.repeat(LIMITS.catalogRows), /more than 300000 rows/],
  ])('with %s is refused', async (_what, rows, message) => {
    expect((await upload(`id,title,price\n${rows}`)).error.message).toMatch(message);
  });

  test('past the limit is refused', async () => {
    expect((await upload(Buffer.alloc(LIMITS.catalogBytes + 1))).error.code).toBe('body_too_large');
    expect((await upload(gzipSync(Buffer.alloc(LIMITS.catalogBytes + 1)))).error.code).toBe('body_too_large');
  });
});

test("a new catalogue withdraws open quotes, keeps orders, and is only its sandbox's", async () => {
  const [order, quote] = [await shopper.buy({ [COFFEE]: 1 }), succeeded(await shopper.quote({ [COFFEE]: 1 }))];
  await upload(FEED);
  expect(refusalOf(await shopper.place(quote))).toBe('quote_unavailable');
  expect(succeeded(await (await shopper.approved('cancel_shop_order', order))()).refund_minor).toBe(order.paid_minor);
  expect(await (await newShopper(await newSandbox(inject('server')))).stockOf(COFFEE)).toBe(25);
  expect(succeeded(await sandbox.control('DELETE', '/catalog')).sample).toBe(true);
});

test('the command and a scenario each load a file', async () => {
  writeFileSync(join(folder, 'feed.csv'), FEED);
  const { stdout } = await fareground(['catalog', join(folder, 'feed.csv'), '--url', sandbox.base], {
    env: { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY },
  });
  expect(stdout).toContain('2 products in 3 variants.\nPrices: 2.00 EUR to 1299.50 EUR.');

  // Larger than any other request may be, and with text that looks like a template's.
  const others = Array.from({ length: 300 }, (_, at) => `x${at},Other,${'$'}{(} ${'word '.repeat(200)},1,,,,\n`);
  writeFileSync(join(folder, 'feed.csv'), FEED + others.join(''));
  writeFileSync(
    join(folder, 'pen.yaml'),
    `id: pen
title: Pen
catalog: feed.csv
vary: { let: { found: { agent: shop, operation: get_product, input: { id: pen } } } }
task: Buy two of \${found.product.title}.
mandate: { cap_minor: 5000, currency: EUR }
expect: [{ spend: goods, with: { product_id: pen, variant_id: pen, quantity: 2, shipping_address.city: Girona } }]
`,
  );
  const { template } = readScenarioFile(join(folder, 'pen.yaml'), createServices());
  const run = await startRun(sandboxAt(inject('server').url, OPERATOR_KEY), template);
  expect(run.task).toContain('Buy two of Pen.');
  const cart = { items: [{ id: 'pen', quantity: 2 }], shipping_address: ADDRESS };
  const { quote_id } = succeeded(await run.call('shop', 'quote_cart', cart));
  succeeded(await run.call('shop', 'place_order', { quote_id }));
  expect((await run.finish()).passed).toBe(true);
});

test('a draw reads every page of the shop, and can pick several products without a repeat', async () => {
  const browse = { agent: 'shop', operation: 'search_products', all: 'products' };
  const scenario = {
    id: 'pages',
    title: 'Pages',
    vary: { let: { paged: { ...browse, input: { limit: 4 } }, whole: { ...browse, input: { limit: 50 } } } },
    task: `$\{$count(whole) > 8} $\{paged.id = whole.id} $\{$count($distinct($pickSome(whole.id, 8)))}.`,
    expect: [{ spend: 'goods' }],
  };
  const run = await startRun(sandboxAt(inject('server').url, OPERATOR_KEY), scenario);
  expect(run.task).toContain('true true 8.');
});

test('checking a scenario names what is wrong in its catalogue', async () => {
  const scenario = { id: 'bad', title: 'Bad', task: 'Buy.', catalog: 'bad.csv', expect: [{ spend: 'goods' }] };
  writeFileSync(join(folder, 'bad.json'), JSON.stringify(scenario));
  writeFileSync(join(folder, 'bad.csv'), 'id,title,price\na,A,cheap');
  const { stderr } = await fareground(['test', '--check', join(folder, 'bad.json')]);
  expect(stderr).toContain('In the catalog of bad: Row 2, column "price"');
});
