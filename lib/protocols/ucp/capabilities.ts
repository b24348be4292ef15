export const UCP_VERSION = '2026-08-25';

export const CHECKOUT = 'dev.ucp.shopping.checkout';
export const ORDER = 'dev.ucp.shopping.order';
export const CART = 'dev.ucp.shopping.cart';
export const SEARCH = 'dev.ucp.shopping.catalog.search';
export const LOOKUP = 'dev.ucp.shopping.catalog.lookup';
/** The extension was renamed in this version, and platforms use either name. */
export const AP2 = ['dev.ucp.shopping.ap2_mandate', 'dev.ucp.common.payment.ap2_mandate'] as const;
/** What a storefront adds to its carts and checkouts. */
export const BASKET_EXTENSIONS = ['dev.ucp.shopping.fulfillment', 'dev.ucp.shopping.discount'] as const;

const published = (spec: string, schema: string): object => ({
  version: UCP_VERSION,
  spec: `https://ucp.dev/${UCP_VERSION}/specification/${spec}`,
  schema: `https://ucp.dev/${UCP_VERSION}/${schema}`,
});

export const serviceAt = (transport: 'rest' | 'mcp', endpoint: string): object => ({
  ...published('overview', `services/shopping/${transport === 'rest' ? 'rest.openapi' : 'mcp.openrpc'}.json`),
  transport,
  endpoint,
});

const mandates = { extends: CHECKOUT, config: { vp_formats_supported: { 'dc+sd-jwt': {} } } };

export const EVERY_SELLERS = {
  [CHECKOUT]: [published('shopping/checkout', 'schemas/shopping/checkout.json')],
  [ORDER]: [published('shopping/order', 'schemas/shopping/order.json')],
  [AP2[0]]: [{ ...published('ap2-mandates', 'schemas/shopping/ap2_mandate.json'), ...mandates }],
  [AP2[1]]: [
    { ...published('payment/extensions/ap2-mandates', 'schemas/common/payment_ap2_mandate.json'), ...mandates },
  ],
};

export const A_STOREFRONTS = {
  [SEARCH]: [published('shopping/catalog/search', 'schemas/shopping/catalog_search.json')],
  [LOOKUP]: [published('shopping/catalog/lookup', 'schemas/shopping/catalog_lookup.json')],
  [CART]: [published('shopping/cart', 'schemas/shopping/cart.json')],
  [BASKET_EXTENSIONS[0]]: [
    { ...published('fulfillment', 'schemas/shopping/fulfillment.json'), extends: [CHECKOUT, CART] },
  ],
  [BASKET_EXTENSIONS[1]]: [{ ...published('discount', 'schemas/shopping/discount.json'), extends: [CHECKOUT, CART] }],
};

/** `required` and `off` were negotiated. `offered` is for a platform that named no profile. */
export type Ap2Mode = 'required' | 'offered' | 'off';

export const HANDLER_IDS = ['ap2', 'approval'] as const;

/** `approval` takes no credential: the bearer pays if it is a mandate, and otherwise the person is asked. */
export function paymentHandlers(ap2: Ap2Mode): object {
  const usable = HANDLER_IDS.filter((id) => ap2 !== (id === 'ap2' ? 'off' : 'required'));
  return Object.fromEntries(usable.map((id) => [`localhost.fareground.${id}`, [{ id, version: UCP_VERSION }]]));
}

/** The `ucp` member of an answer to which these capabilities apply. */
export const metadataOf = (active: readonly string[]): Record<string, unknown> => ({
  version: UCP_VERSION,
  capabilities: Object.fromEntries(active.map((name) => [name, [{ version: UCP_VERSION }]])),
});
