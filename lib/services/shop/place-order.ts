import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { idField, tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { checkoutAnswer } from '@/lib/payments/answer';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import { buyingDirectly } from '@/lib/payments/orders/buying';
import { orderPaidBy } from '@/lib/payments/orders/order';
import { purchase } from '@/lib/payments/purchase';
import type { Commerce } from '@/lib/payments/seller';
import { SHOP_NOTICE } from './catalog/view';
import { describeOrder, shopOrderView, viewShopOrder } from './orders/view';
import { shopSeller } from './seller';

export function placeOrder(commerce: Commerce) {
  return defineOperation({
    name: 'place_order',
    title: 'Buy a quoted cart',
    description:
      "Buy a quoted cart with your person's money, under a mandate that covers the total. If the answer is lost or the refusal " +
      'is retryable, call again with the same quote_id and mandate: that never pays twice, but buying a new quote does.',
    input: z.object({
      quote_id: idField('From quote_cart.'),
      mandate_jws: tokenField('A mandate, unless your bearer token is one.').optional(),
    }),
    output: checkoutAnswer.extend({ order: shopOrderView, notice: z.string() }),
    example: () => ({ quote_id: '<quote_id>' }),
    inputsFrom: { quote_id: 'quote_cart.quote_id' },
    ...buyingDirectly(shopSeller, ({ quote_id }: { quote_id: string }) => ({ quoteId: quote_id })),
    refusals: [...CHECKOUT_REFUSALS, 'out_of_stock'],
    command: ['quote_id'],
    summarize: ({ order, checkout, replayed }) =>
      `${describeOrder(order)} ${replayed ? 'Nothing more was paid.' : `Paid ${describeMoney(checkout.total_minor, checkout.currency)}.`} ${SHOP_NOTICE}`,
    handle: ({ quote_id: quoteId, mandate_jws: mandateJws }, call) =>
      purchase(call, commerce, {
        seller: shopSeller,
        quoteId,
        mandateJws,
        async present(answer, read) {
          const order = viewShopOrder(await orderPaidBy(read, answer.checkout.id), call.now());
          return { ...answer, order, notice: SHOP_NOTICE };
        },
      }),
  });
}
