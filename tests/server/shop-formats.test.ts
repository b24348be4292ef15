import { gzipSync } from 'node:zlib';
import { beforeEach, expect, inject, test } from 'vitest';
import { startRun } from '../support/in-run';
import { newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { loadCatalog, newShopper } from '../support/shop';
import { atTheShop, totalsOf } from '../support/ucp-shop';

const DAY = 86_400;

let sandbox, shopper;
beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
  shopper = await newShopper(sandbox);
});

async function load(file, query = '?currency=EUR') {
  const loaded = await loadCatalog(sandbox, file, query);
  expect(loaded.error).toBeUndefined();
  return loaded;
}
const variants = async (search = {}) =>
  Object.fromEntries(
    (await shopper.search(search)).products.flatMap((product) => product.variants.map((one) => [one.id, one])),
  );
const breakdownOf = async (cart) =>
  Object.fromEntries(
    succeeded(await shopper.quote(cart)).breakdown.map(({ kind, amount_minor }) => [kind, amount_minor]),
  );

const RED = {
  price: '20.00 EUR',
  sale_price: '15.00 EUR',
  sale_price_effective_date: '2027-01-05T01:00+0100/2027-01-06',
};
const asXml = (fields) =>
  Object.entries(fields)
    .map(([name, text]) => `<g:${name}>${text}</g:${name}>`)
    .join('');
const ITEMS = [
  `${asXml({ id: 'red', item_group_id: 'mug', color: 'Red', quantity: 3, ...RED })}<title>Mug &amp; lid</title>`,
  `<g:shipping><g:price>4.00 EUR</g:price></g:shipping><title><![CDATA[Mug & lid]]></title>${asXml({ id: 'blue', item_group_id: 'mug', color: 'Blue', price: '22.00 EUR', availability: 'out of stock' })}`,
];
const LINES = [
  {
    item_id: 'red',
    group_id: 'mug',
    title: 'Mug & lid',
    variant_dict: { Colour: 'Red' },
    inventory_quantity: 3,
    ...RED,
  },
  {
    item_id: 'blue',
    group_id: 'mug',
    title: 'Mug & lid',
    color: 'Blue',
    price: '22.00 EUR',
    availability: 'out_of_stock',
  },
  { item_id: 'gone', title: 'Gone', price: '1.00 EUR', is_eligible_search: false },
].map((line) => JSON.stringify(line));

test.each([
  [
    "Google's RSS",
    `\n<?xml version="1.0"?><rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title><item>${ITEMS.join('</item><item>')}</item></channel></rss>`,
  ],
  ["Google's Atom", `<feed>${ITEMS.map((item) => `<entry><id>tag:1</id>${item}</entry>`).join('')}</feed>`],
  ["OpenAI's JSON lines, gzipped", gzipSync(`${LINES.join('\r\n')}\n`)],
  [
    "OpenAI's CSV",
    `item_id,group_id,title,custom_variant1_category,custom_variant1_option,price,sale_price,sale_price_start_date,sale_price_end_date,inventory_quantity
red,mug,Mug & lid,Color,Red,20.00 EUR,15.00 EUR,2027-01-05,2027-01-06,3
blue,mug,Mug & lid,Color,Blue,22.00 EUR,,,,0`,
  ],
  [
    "WooCommerce's export",
    `ID,Type,SKU,Name,Published,Date sale price starts,Date sale price ends,In stock?,Stock,Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
7,variation,red,Mug & lid - Red,1,2027-01-05 0:00:00,2027-01-06 23:59:59,1,3,15,20,id:8,Color,Red
8,variable,mug,Mug & lid,1,,,1,,,,,Color,"Red, Blue"
9,variation,blue,Mug & lid - Blue,1,,,0,,,22,mug,Color,Blue
10,simple,draft,Draft,'-1,,,1,,,5,,,
11,external,away,Away,1,,,1,,,5,,,`,
  ],
])('%s loads, and its sale is charged only within its dates', async (_format, file) => {
  expect(await load(file)).toMatchObject({ products: 1, price_range: { min_minor: 2000, max_minor: 2200 } });
  expect((await shopper.search()).products).toMatchObject([
    {
      id: 'mug',
      title: 'Mug & lid',
      variants: [
        { id: 'red', options: { color: 'Red' }, stock: 3 },
        { id: 'blue', options: { color: 'Blue' }, price_minor: 2200, available: false },
      ],
    },
  ]);
  const charged = [];
  for (const _ of [4, 5, 6, 7]) {
    charged.push([(await breakdownOf({ red: 1 })).subtotal, 'red' in (await variants({ max_price_minor: 1500 }))]);
    await sandbox.advance(DAY);
  }
  expect(charged).toEqual([
    [2000, false],
    [1500, true],
    [1500, true],
    [2000, false],
  ]);
});

test("OpenAI's nested feed gives its prices in minor units", async () => {
  const variant = (id, available) => ({
    id,
    title: `Tee ${id}`,
    price: { amount: 1999, currency: 'USD' },
    availability: { available, status: 'in_stock' },
    variant_options: [{ name: 'Size', value: id }],
  });
  await load(
    JSON.stringify({
      id: 'tee',
      title: 'Tee',
      description: { plain: 'Soft' },
      variants: [variant('S', true), variant('M', false)],
    }),
    '',
  );
  expect((await shopper.search()).products).toMatchObject([
    {
      title: 'Tee',
      description: 'Soft',
      currency: 'USD',
      variants: [{ price_minor: 1999, options: { size: 'S' } }, { available: false }],
    },
  ]);
});

test("WooCommerce's variations share their parent's stock, and its types say what ships, is taxed and renews", async () => {
  await load(`ID,Type,SKU,Name,Tax status,Stock,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Meta: _subscription_period,Meta: _subscription_period_interval
1,variable,tee,Tee,taxable,3,,,Size,"S, M",,
2,variation,s,Tee - S,taxable,,10,tee,Size,S,,
3,variation,m,Tee - M,taxable,parent,10,tee,Size,M,,
4,"subscription, virtual",,Club,none,,5,,,,week,2`);
  expect(refusalOf(await shopper.quote({ s: 2, m: 2 }))).toBe('out_of_stock');
  const late = succeeded(await shopper.quote({ m: 2 }));
  await shopper.buy({ s: 2 });
  expect(refusalOf(await shopper.place(late))).toBe('out_of_stock');
  expect(await variants()).toMatchObject({ s: { stock: 1 }, m: { stock: 1 }, 4: { renews_every_days: 14 } });
  expect(await breakdownOf({ 4: 1 })).toEqual({ subtotal: 500, shipping: 0, tax: 0 });
});

test.each([
  'Handle,Title,Variant Price,Variant Taxable,Variant Requires Shipping,Variant Inventory Tracker,Variant Inventory Qty,renews_every_days',
  'URL handle,Title,Price,Charge tax,Requires shipping,Inventory tracker,Inventory quantity,Subscription',
])("Shopify's tax, shipping and tracked stock count, under %s", async (header) => {
  await load(
    `${header}\nbook,Book,10,FALSE,TRUE,,,\nsong,Song,10,TRUE,FALSE,,,monthly\ncap,Cap,10,TRUE,TRUE,shopify,,`,
  );
  expect(await variants()).toMatchObject({ cap: { stock: 0 }, book: { stock: null }, song: { renews_every_days: 30 } });
  expect(await breakdownOf({ book: 1 })).toEqual({ subtotal: 1000, shipping: 490, tax: 103 });
  expect(await breakdownOf({ book: 1, song: 1 })).toEqual({ subtotal: 2000, shipping: 490, tax: 210 + 103 });
  const { id } = await shopper.buy({ song: 1 });
  const order = await (await atTheShop(sandbox, shopper)).ask('GET', `/orders/${id}`);
  expect(totalsOf(order)).toEqual({ subtotal: 1000, fulfillment: 0, tax: 210, total: 1210 });
});

test.each([
  ['id,title,price\nmug,Mug,12.10', '?currency=EUR&tax_included=true'],
  ['id,title,price,tax_included\nmug,Mug,12.10 EUR,yes', ''],
])('no tax is added to prices that include it: %j', async (file, query) => {
  await load(file, query);
  expect((await shopper.buy({ mug: 1 })).paid_minor).toBe(1210 + 490);
});

test("a run has its catalogue's warnings, from its start to after its end", async () => {
  const catalog = { text: 'id,title,price,weight\nmug,Mug,12,1 kg' };
  const run = await startRun(sandbox, { id: 'mug', title: 'Mug', task: 'Buy.', catalog, expect: [{ spend: 'goods' }] });
  for (const { warnings } of [await run.read(), await run.finish()])
    expect(warnings).toEqual([
      expect.stringMatching(/catalog: No currency/),
      expect.stringMatching(/not read: weight/),
    ]);
});
