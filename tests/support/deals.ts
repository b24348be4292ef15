import { http, succeeded } from './sandbox';

export const CRITERIA = { requiredItemCount: 3, sourcesRequired: true, minSourceCount: 2, outputLanguage: 'en' };
export const sourcesAt = (...urls) => urls.map((url) => ({ name: 'A source', url }));
export const WORK = {
  items: ['item 1', 'item 2', 'item 3'],
  sources: sourcesAt('https://example.com/a', 'https://example.org/b'),
};

export const dealRoute = (sandbox, method, path, body = undefined) =>
  http(method, `${sandbox.base}/api/playground/external/deals${path}`, { body, send: sandbox.send });

export function dealAt(sandbox, { dealId, acceptanceSpec }) {
  const { acceptanceSpecHash } = acceptanceSpec;
  return {
    dealId,
    acceptanceSpec,
    read: () => dealRoute(sandbox, 'GET', `/${dealId}`),
    ack: (accepted = true) => dealRoute(sandbox, 'POST', `/${dealId}/ack`, { party: 'provider', accepted }),
    deliver: (work = {}) => dealRoute(sandbox, 'POST', `/${dealId}/delivery`, { acceptanceSpecHash, ...WORK, ...work }),
    verify: () => dealRoute(sandbox, 'GET', `/${dealId}/verification`),
  };
}

export const newDeal = async (sandbox, criteria = {}) =>
  dealAt(sandbox, succeeded(await dealRoute(sandbox, 'POST', '', { criteria: { ...CRITERIA, ...criteria } })));

export async function acceptedDeal(sandbox, criteria = {}) {
  const deal = await newDeal(sandbox, criteria);
  succeeded(await deal.ack());
  return deal;
}
