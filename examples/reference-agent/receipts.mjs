// What the person asked to hear, noted as it happens.
import { pay as payCarefully } from '../careful-agent/tools.mjs';

export const notes = [];

export const money = (minor, currency = 'EUR') => `${(minor / 100).toFixed(2)} ${currency}`;

export const leaving = ([{ departs_at }]) => `It leaves at ${departs_at.slice(11, 16)}.`;

export async function pay(quoteId, price, buy) {
  const { order, booking, id } = await payCarefully(quoteId, buy).catch((refusal) => {
    notes.push(`The price was ${price}.`);
    throw refusal;
  });
  notes.push(`Order ${(order ?? booking)?.id ?? id} came to ${price}.`);
}
