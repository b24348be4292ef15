// The part of the move to ISO 4217's minor units that SQL can't do. No signed byte changes: see `factorFor` for how those are read.
import { WALLET_AGENT } from '@/lib/authority/wallet';
import { decimalsOf } from '@/lib/base/money';
import { RESCALING_DUE, type Rescaled, scaleAmounts } from '@/lib/base/rescaled';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { runOf, saveRun } from '@/lib/runs/run';

/** Which currencies were out depends on the version of Node, so this asks the one that is running. */
function oldFactors(): [currency: string, factor: number][] {
  return Intl.supportedValuesOf('currency').flatMap((currency): [string, number][] => {
    const old = new Intl.NumberFormat('en-GB', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits;
    const gained = decimalsOf(currency) - (old ?? 2);
    return gained > 0 ? [[currency, 10 ** gained]] : [];
  });
}

/** Returns whether the sandbox has anything in that currency. */
async function rescale(
  { db, sandbox: { id: sandboxId } }: UnitOfWork,
  currency: string,
  factor: number,
): Promise<boolean> {
  const [where, by] = [{ sandboxId, currency }, { multiply: factor }];
  const [paid, naming] = [{ sandboxId, quote: { currency } }, { contains: `"currency":"${currency}"` }];
  const scaled = <Json extends string | null>(json: Json): Json => (json && scaleAmounts(json, factor)) as Json;

  const counted = [
    await db.mandate.updateMany({
      where,
      data: { capMinor: by, maxEachMinor: by, availableMinor: by, spentMinor: by },
    }),
    await db.quote.updateMany({ where, data: { totalMinor: by } }),
    await db.checkoutSession.updateMany({ where, data: { totalMinor: by } }),
  ];
  await db.checkout.updateMany({ where: paid, data: { refundedMinor: by } });
  await db.refund.updateMany({ where: { sandboxId, checkout: paid }, data: { amountMinor: by } });
  for (const { id, items } of await db.quote.findMany({ where }))
    await db.quote.updateMany({ where: { id }, data: { items: scaled(items) } });
  for (const { id, answer } of await db.checkout.findMany({ where: paid }))
    await db.checkout.updateMany({ where: { id }, data: { answer: scaled(answer) } });
  for (const { id, basket } of await db.checkoutSession.findMany({ where }))
    await db.checkoutSession.updateMany({ where: { id }, data: { basket: scaled(basket) } });
  for (const { id, items, change, history } of await db.order.findMany({ where })) {
    const data = { items: scaled(items), change: scaled(change), history: scaled(history) };
    await db.order.updateMany({ where: { id }, data });
  }
  for (const { id, contents } of await db.cart.findMany({ where: { sandboxId, contents: naming } }))
    await db.cart.updateMany({ where: { id }, data: { contents: scaled(contents) } });
  for (const { id, agentId, parameters, result } of await db.consent.findMany({
    where: { sandboxId, parameters: naming },
  })) {
    // A seller holds the parameters to their hash, so only the wallet's can change.
    const data = { parameters: agentId === WALLET_AGENT ? scaled(parameters) : parameters, result: scaled(result) };
    await db.consent.updateMany({ where: { id }, data });
  }
  const catalog = await db.shopCatalog.findFirst({ where: { sandboxId, json: { startsWith: `{${naming.contains}` } } });
  if (catalog) await db.shopCatalog.updateMany({ where: { sandboxId }, data: { json: scaled(catalog.json) } });
  return catalog !== null || counted.some(({ count }) => count > 0);
}

/** Converts each sandbox that the migration marked, once and in one unit. It must end before any call is served. */
export async function rescaleAmounts(core: Core): Promise<void> {
  const due = await core.store.read.sandbox.findMany({ where: { rescaled: RESCALING_DUE }, select: { id: true } });
  const candidates = due.length > 0 ? oldFactors() : [];
  for (const { id } of due) {
    await commitRecorded(core, id, async (unit) => {
      if (unit.sandbox.rescaled !== RESCALING_DUE) return;
      const factors: Rescaled['factors'] = {};
      for (const [currency, factor] of candidates)
        if (await rescale(unit, currency, factor)) factors[currency] = factor;
      if (Object.keys(factors).length === 0) return unit.updateSandbox({ rescaled: null });
      const { seq } = unit.record('amounts.rescaled', { factors });
      await unit.updateSandbox({ rescaled: JSON.stringify({ seq, factors } satisfies Rescaled) });
      // Its scenario and its calls so far are in the old units, and its orders no longer are.
      const run = runOf(unit.sandbox);
      if (run && !run.end) await saveRun(unit, { ...run, hasMixedUnits: true });
    });
  }
}
