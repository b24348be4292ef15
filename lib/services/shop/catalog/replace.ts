import { type Core, commitRecorded } from '@/lib/ledger/append';
import { WITHDRAWN } from '@/lib/payments/quotes';
import { closeCatalog, editionOf, openCatalog, SAMPLE_EDITION, SHOP } from './catalog';
import { eachInTurns } from './in-turns';
import { type CatalogData, countVariants } from './product';
import { SAMPLE } from './sample';

async function jsonOf({ currency, products }: CatalogData): Promise<string> {
  const parts: string[] = [];
  await eachInTurns(products, (product) => parts.push(JSON.stringify(product)));
  return `{"currency":${JSON.stringify(currency)},"products":[${parts.join()}]}`;
}

/** Puts these products on sale in one unit, or without them the sample. Orders stand, and open quotes are withdrawn. */
export async function replaceCatalog(core: Core, sandboxId: string, own: CatalogData | undefined): Promise<void> {
  const [edition, data] = own ? [core.newId('cat'), own] : [SAMPLE_EDITION, SAMPLE];
  await openCatalog(edition, data);
  const [json, replaced] = [own && (await jsonOf(own)), await editionOf(core.store.read, sandboxId)];
  await commitRecorded(core, sandboxId, async (unit) => {
    const { db } = unit;
    await db.shopCatalog.deleteMany({ where: { sandboxId } });
    if (json) await db.shopCatalog.createMany({ data: { sandboxId, edition, json } });
    // The sample can come back, and what was sold of it stays sold.
    await db.shopStock.deleteMany({ where: { sandboxId, edition: { not: SAMPLE_EDITION } } });
    await db.quote.updateMany({
      where: { sandboxId, merchantId: SHOP.merchantId, heldBy: null },
      data: { heldBy: WITHDRAWN },
    });
    unit.record('catalog.replaced', { edition, products: data.products.length, variants: countVariants(data) });
  });
  closeCatalog(replaced);
}
