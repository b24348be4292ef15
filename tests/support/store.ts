const ENTITIES = { amp: '&', quot: '"', '#39': "'", lt: '<', gt: '>' };
const decoded = (text) => text.replace(/&(amp|quot|#39|lt|gt);/g, (_all, name) => ENTITIES[name]);

export const DELIVERY = { name: 'Alex Sample', line1: '1 Sample Street', city: 'Leipzig', country: 'Germany' };

/** A visitor with no browser, who keeps the store's cookie and follows its redirects. */
export function visitorAt(storeUrl) {
  let cookie = '';
  async function go(path, form = undefined, headers = {}) {
    const url = new URL(path.startsWith('/s/') || path.startsWith('http') ? path : storeUrl + path, storeUrl).href;
    const sending = form && { method: 'POST', body: new URLSearchParams(form) };
    const response = await fetch(url, { ...sending, headers: { cookie, ...headers }, redirect: 'manual' });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    const html = await response.text();
    if (response.status === 303) return go(response.headers.get('location'));
    const text = decoded(html.replace(/<style>.*<\/style>/s, '').replace(/<[^>]*>/g, ' ')).replace(/\s+/g, ' ');
    return { url, status: response.status, headers: response.headers, html, text };
  }
  const paymentAfter = (review) => review.url.replace('/review/', '/payment/');
  return {
    go,
    /** Gives the address of the card form. */
    async checkOut(variant = 'lamp-black', delivery = {}) {
      await go('/cart', { variant, quantity: 1 });
      return paymentAfter(await go('/checkout', { ...DELIVERY, ...delivery }));
    },
    async book(search, fare, passengers = {}) {
      const { html } = await go(`/flights/results?${new URLSearchParams(search)}`);
      await go('/trip/flights', { flight: /flt_\w+/.exec(html)[0], fare });
      return paymentAfter(await go('/trip', { bags: 0, ...passengers }));
    },
  };
}
