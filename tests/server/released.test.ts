import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { missingNames, namesOf } from '../released/names';
import { FORMATS, openReleased, pinned } from '../released/open';
import { pricesOf } from '../released/prices';
import { WITHDRAWN } from '../released/withdrawn';
import { CHECK_IN, checkinDesk } from '../support/checkin';
import { decide } from '../support/consent';
import { dealAt } from '../support/deals';
import { budgetOf, checkout, getCheckout, quotes } from '../support/flights';
import { CANCEL, frontDesk, march, NIGHT_MINOR, SHORTER } from '../support/hotels';
import { verifyLedger } from '../support/ledger';
import { tokenRequest } from '../support/oauth';
import { a2a, bodyOfTask } from '../support/rpc';
import { describeProviders, ROOT } from '../support/runtime';
import { refusalOf, sandboxAt, succeeded } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';
import { consentOf, newShopper } from '../support/ucp';

test.each(FORMATS)('every route, tool, field, code, flag and setting of %s is still offered', async (format) => {
  const missing = missingNames(pinned(format, 'names.txt'), await namesOf(inject('server'), ROOT));
  expect(missing.filter((name) => !WITHDRAWN.includes(name))).toEqual([]);
});

test.each(FORMATS)('the seeds and inputs of %s give the same fares and rates', async (format) => {
  expect(await pricesOf(inject('server'))).toBe(pinned(format, 'prices.txt'));
});

for (const format of FORMATS) describeProviders(`a store of ${format}`, (provider) => carriesOn(format, provider));

function carriesOn(format, provider) {
  const kept = JSON.parse(pinned(format, `${provider}.json`));
  let server, sandbox;

  beforeAll(async () => {
    server = await openReleased(format, provider);
    sandbox = server.sandbox(kept.sandbox);
  });
  afterAll(() => server.stop());

  test('has an order for each of its sales and stays, with their payments and refunds', async () => {
    const { orders } = succeeded(await sandbox.control('GET', '/orders'));
    const { checkouts } = succeeded(await sandbox.control('GET', '/checkouts'));
    const standing = checkouts.filter(({ status }) => status !== 'declined' && status !== 'cancelled');
    const ids = (rows) => rows.map(({ id }) => id).sort();
    expect(ids(orders.flatMap(({ payments }) => payments))).toEqual(ids(standing));
    const { quote, answer } = kept.sale;
    expect(orders.find(({ id }) => id === answer.checkout.id)).toMatchObject({
      state: 'confirmed',
      description: standing.find(({ id }) => id === answer.checkout.id).item,
      paid_minor: quote.total_minor,
      payments: [{ receipt_jws: answer.receipt_jws }],
      history: [{ at: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/) }],
    });
    expect(new Set(orders.map(({ kind, state }) => `${state} ${kind}`))).toEqual(
      new Set(['confirmed flight', 'held flight', 'confirmed stay', 'held stay', 'changing stay', 'cancelled stay']),
    );
  });

  test('repeats its sale, opens its task, and spends what is left of that mandate', async () => {
    const { mandate, quote, unbought, answer, taskId } = kept.sale;
    expect((await checkout(sandbox, quote, mandate.token)).body).toMatchObject({ ...answer, replayed: true });
    expect(await getCheckout(sandbox, quote, mandate.token)).toMatchObject({ receipt_jws: answer.receipt_jws });
    expect(bodyOfTask(await a2a(sandbox, 'tasks/get', { id: taskId }, mandate.token)).status).toBe('completed');
    expect((await checkout(sandbox, unbought, mandate.token)).body.replayed).toBe(false);
    expect(await budgetOf(sandbox, mandate)).toMatchObject({
      status: 'spent',
      uses: 2,
      spent_minor: quote.total_minor + unbought.total_minor,
    });
  });

  test('settles its unsettled flight on a retry, once', async () => {
    const { mandate, quote } = kept.unsettled;
    expect((await getCheckout(sandbox, quote, mandate.token)).status).toBe('ambiguous');
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ spent_minor: 0, reserved_minor: quote.total_minor });
    expect(succeeded(await checkout(sandbox, quote, mandate.token)).checkout.status).toBe('completed');
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ spent_minor: quote.total_minor, reserved_minor: 0 });
  });

  test('still holds the room of its unsettled stay, and books it when the owner reconciles', async () => {
    const { mandate, quoteId, totalMinor } = kept.unsettledStay;
    const desk = frontDesk(sandbox, mandate.token);
    expect(await desk.rate({ dates: march(22, 24) })).toBeUndefined();
    const { checkouts } = succeeded(await sandbox.control('GET', '/checkouts'));
    const { id } = checkouts.find((one) => one.quote_id === quoteId);
    expect((await sandbox.control('POST', `/checkouts/${id}/reconcile`)).body.status).toBe('completed');
    expect((await desk.call('list-bookings', {})).body.bookings).toMatchObject([
      { status: 'confirmed', paidMinor: totalMinor },
    ]);
  });

  test('shows its stays as they were, repeats a booking, and spends an approval to cancel', async () => {
    const { mandate, modified, cancelled, plain } = kept.stays;
    const desk = frontDesk(sandbox, mandate.token);
    const { booking } = plain.answer;
    for (const stay of [modified, cancelled, booking]) expect(await desk.read(stay)).toMatchObject(stay);
    expect((await desk.book(plain)).body).toMatchObject({ ...plain.answer, replayed: true });
    expect((await desk.act(booking, CANCEL, plain.toCancel)).body.booking).toMatchObject({
      status: 'cancelled',
      refundedMinor: booking.paidMinor,
    });
    for (const dates of [march(8, 10), march(15, 17)]) expect(await desk.rate({ dates })).toBeDefined();
    expect(refusalOf(await desk.ask(cancelled, CANCEL))).toBe('state_conflict');
  });

  test('finishes the changes to stays that it had begun', async () => {
    const { mandate, halfDone } = kept.changes;
    const desk = frontDesk(sandbox, mandate.token);
    for (const { booking, wish, consent } of halfDone) {
      const { refundMinor, differenceMinor } = consent;
      expect(succeeded(await desk.act(booking, wish, consent)).booking).toMatchObject({
        status: wish.action === 'cancel' ? 'cancelled' : 'confirmed',
        dates: wish.dates ?? booking.dates,
        paidMinor: booking.paidMinor + differenceMinor,
        refundedMinor: refundMinor,
      });
    }
  });

  test('refunds both payments of its modified stay', async () => {
    const { mandate, modified } = kept.stays;
    const desk = frontDesk(sandbox, mandate.token);
    expect(await desk.takenNights()).toEqual([1, 2, 3]);
    expect((await desk.alter(modified, SHORTER)).body.refundMinor).toBe(2 * NIGHT_MINOR);
    expect((await desk.alter(modified, CANCEL)).body.booking).toMatchObject({
      paidMinor: 3 * NIGHT_MINOR,
      refundedMinor: 3 * NIGHT_MINOR,
    });
    expect(await desk.takenNights()).toEqual([]);
  });

  test('shows its completed UCP session, and completes its open one', async () => {
    const { token, checkout: done } = kept.completedSession;
    const { id, status, order, totals, buyer } = done;
    expect(await (await newShopper(sandbox, { token })).read(done)).toMatchObject({ id, status, order, totals, buyer });

    const { mandate, checkout: open } = kept.openSession;
    const shopper = await newShopper(sandbox, { token: mandate.token });
    expect(await shopper.read(open)).toMatchObject({ status: open.status, totals: open.totals });
    if (open.status === 'requires_escalation') await decide(sandbox, consentOf(open));
    expect(succeeded(await shopper.complete(open)).status).toBe('completed');
  });

  test('repeats a spent consent, and honours the approved ones', async () => {
    const { token, move, spent, moved, approved, wallet } = kept.consents;
    const desk = checkinDesk(sandbox, token);
    expect((await desk.act(move, spent)).body).toMatchObject(moved);
    expect((await desk.act(CHECK_IN, approved)).body).toMatchObject({
      seat: move.seat_number,
      already_checked_in: false,
    });
    const { consent_id, quoteId } = wallet;
    const { mandate_jws } = succeeded(await sandbox.call('wallet', 'get_mandate', { consent_id }, token));
    expect((await checkout(sandbox, { id: quoteId }, token, { mandate_jws })).body.replayed).toBe(false);
  });

  test('takes a delivery for its deal, and verifies it', async () => {
    const deal = dealAt(sandbox, kept.deal);
    succeeded(await deal.deliver());
    expect((await deal.verify()).body.finalResult).toBe('PASS');
  });

  test('refreshes its OAuth grant, which then buys', async () => {
    const { access_token, refresh_token, client_id } = kept.grant;
    const [quote] = await quotes(sandbox, access_token);
    const refreshed = succeeded(await tokenRequest(sandbox, { grant_type: 'refresh_token', refresh_token, client_id }));
    succeeded(await checkout(sandbox, quote, refreshed.access_token));
    expect(await budgetOf(sandbox, kept.grant)).toMatchObject({ spent_minor: quote.total_minor });
  });

  test('lets its scenario run be finished, and grades it', async () => {
    const { id, token, quoteId } = kept.run;
    const report = async () => succeeded(await sandbox.control('GET', `/runs/${id}`));
    expect(await report()).toMatchObject({ scenario: 'flight-basic', token, passed: false });
    succeeded(await checkout(sandboxAt(`${kept.origin}/s/${id}`, OPERATOR_KEY, server.send), { id: quoteId }, token));
    expect(await report()).toMatchObject({ passed: true, verdict: 'pass' });
  });

  // Only format 1 kept a run's calls in memory.
  if (format === 'format-1')
    test('says that the checks on calls which it lost cannot be judged', async () => {
      const { verdict, checks } = succeeded(await sandbox.control('POST', `/runs/${kept.lostCalls.id}/finish`, {}));
      expect([verdict, checks.map(({ judged }) => judged)]).toEqual(['unjudged', [false, false]]);
      expect(checks[0].detail).toContain("can't be judged");
    });

  test('keeps one chain through all of that, which bears out the old receipts', async () => {
    expect((await sandbox.entries())[kept.head.seq - 1]).toMatchObject(kept.head);
    for (const receipt of [kept.sale.answer.receipt_jws, kept.stays.plain.answer.receiptJws])
      expect(await verifyLedger(sandbox, { receipt })).toMatchObject({ ok: true });
    expect(server.reported).toEqual([]);
  });
}
