// The suite that every payment provider passes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Trade } from '../mocks/books';
import { assertHas, BILL, DEPOSIT, openTill, PRICE, PROVIDERS } from '../support/till';

const refundsOf = (trade: Trade) => trade.refunds.map(({ amount, state }) => [amount, state]);

for (const [name, start] of Object.entries(PROVIDERS)) {
  test(`paying and refunding through ${name}`, async (t) => {
    const provider = await start(t);
    const { books, calls } = provider;
    const { admin, book, pass, soon, unwatched, scenario, close } = await openTill(t, provider);

    /** A booking that the guest has paid for, of which the server has not heard. */
    async function paidUnheard() {
      const booking = await book();
      const { trade } = await booking.checkOut();
      books.pay(trade);
      return { booking, trade };
    }

    await scenario('a notice pays the order once, however often it comes', async () => {
      const { booking, trade } = await paidUnheard();
      assertHas(trade, { amount: BILL, freezes: false });
      await booking.has({ state: 'pending_payment' });
      const answers = await Promise.all([provider.notify(trade), provider.notify(trade)]);
      for (const answer of [...answers, await provider.notify(trade)])
        assert.deepEqual(answer, { status: 200, body: 'success' });
      await pass(1);
      await booking.has({ state: 'paid', paid: BILL, refunding: 0, refunded: 0, frozen: 0 });
      const { payments } = await booking.record();
      assert.equal(payments.length, 1);
      assertHas(payments[0], { provider: name, state: 'succeeded', transaction_id: provider.transactionId(trade) });
    });

    await scenario('a lost notice is made up for by a query, or at once when the guest is back', async () => {
      const [waiting, back] = [await paidUnheard(), await paidUnheard()];
      assertHas(await back.booking.act('refresh-payments'), { state: 'paid' });
      await waiting.booking.has({ state: 'pending_payment' });
      await pass(1);
      await waiting.booking.has({ state: 'paid', paid: BILL });
    });

    await scenario('a late notice revives the order if its slot is free, and is refunded if not', () =>
      unwatched(async () => {
        const [free, gone] = [await paidUnheard(), await paidUnheard()];
        await pass(6);
        await free.booking.has({ state: 'expired' });
        const rival = await book(gone.booking.slot);
        await rival.pay();
        for (const { trade } of [free, gone]) assertHas(await provider.notify(trade), { status: 200 });
        await pass();
        await free.booking.has({ state: 'paid', paid: BILL, refunded: 0 });
        await gone.booking.has({ state: 'expired', paid: BILL, refunded: BILL });
        assert.deepEqual(refundsOf(gone.trade), [[BILL, 'succeeded']]);
        await rival.has({ state: 'paid' });
      }),
    );

    await scenario('a forged notice is refused', async () => {
      const booking = await book();
      const { trade } = await booking.checkOut();
      assertHas(await provider.notify({ ...trade, state: 'paid', received: BILL }, { forged: true }), { status: 401 });
      await pass(1);
      await booking.has({ state: 'pending_payment', paid: 0 });
    });

    await scenario('a notice for the wrong amount pays nothing, and alerts staff', async () => {
      const booking = await book();
      const { trade } = await booking.checkOut();
      assertHas(await provider.notify({ ...trade, state: 'paid', received: 100 }, { amount: 100 }), { status: 422 });
      await booking.has({ state: 'pending_payment', paid: 0 });
      assert.deepEqual(await booking.alerts(), ['payment_mismatch']);
    });

    await scenario('a start that the provider took and did not answer is sent again under one number', async () => {
      const booking = await book();
      const before = { trades: books.trades.length, calls: provider.seen(calls.start).length };
      provider.fail('drop', calls.start);
      await booking.pay();
      assert.equal(provider.seen(calls.start).length, before.calls + 2);
      assert.equal(books.trades.length, before.trades + 1);
    });

    await scenario('a start that is never answered gives 503, and is closed with its order', async () => {
      const booking = await book();
      provider.fail('drop', calls.start, 2);
      const { status, body } = await booking.tryToPay();
      assert.deepEqual([status, body.code], [503, 'service_unavailable']);
      await soon(async () => assertHas((await booking.record()).payments[0], { state: 'closed' }));
    });

    await scenario('an expired order is closed at the provider', async () => {
      const booking = await book();
      const { trade } = await booking.checkOut();
      await pass(4);
      assert.equal(trade.state, 'open');
      await pass(2);
      assert.equal(trade.state, 'closed');
      await booking.has({ state: 'expired', paid: 0 });
      assertHas((await booking.record()).payments[0], { state: 'closed' });
    });

    await scenario('money that slips in before the close is found and returned', async () => {
      const { booking, trade } = await paidUnheard();
      await booking.act('cancel');
      await soon(() => booking.has({ state: 'cancelled', paid: BILL, refunded: BILL }));
      assert.deepEqual(refundsOf(trade), [[BILL, 'succeeded']]);
    });

    await scenario('a deposit that was charged is refunded after the visit', async () => {
      const booking = await book({ start: books.now() });
      const trade = await booking.pay();
      await booking.act('open', {});
      await booking.act('finish');
      await soon(() => booking.has({ state: 'completed', total: PRICE, refunded: DEPOSIT }));
      assert.deepEqual(refundsOf(trade), [[DEPOSIT, 'succeeded']]);
    });

    await scenario('partial refunds add up to the payment, and their notices pay nothing again', async () => {
      const booking = await book();
      const trade = await booking.pay();
      await booking.refund(1000);
      await booking.refund(1);
      await soon(() => booking.has({ state: 'paid', refunded: 1001 }));
      assertHas(await provider.notifyRefund(trade), { status: 200 });
      await booking.act('cancel');
      await soon(() => booking.has({ state: 'refunded', paid: BILL, refunding: 0, refunded: BILL }));
      assert.deepEqual(
        trade.refunds.map(({ amount }) => amount).sort((a, b) => a - b),
        [1, 1000, BILL - 1001],
      );
      assertHas(await provider.notifyRefund(trade), { status: 200 });
      await booking.has({ paid: BILL, refunded: BILL });
      assert.deepEqual(await booking.alerts(), []);
    });

    for (const [fault, what] of [
      ['drop', 'made and did not answer'],
      ['error', 'answered with 500'],
    ] as const) {
      await scenario(`a refund that the provider ${what} is paid once`, async () => {
        const booking = await book();
        const trade = await booking.pay();
        provider.fail(fault, calls.refund);
        await booking.refund(1500);
        await soon(() => booking.has({ refunding: 0, refunded: 1500 }));
        assert.deepEqual(refundsOf(trade), [[1500, 'succeeded']]);
      });
    }

    await scenario('a refund that is being processed counts once it has succeeded', async () => {
      const [asked, told] = [await book(), await book()];
      const trades = [await asked.pay(), await told.pay()] as const;
      books.refunds = 'processing';
      for (const booking of [asked, told]) await booking.refund(1500);
      for (const minutes of [0, 2, 2]) await pass(minutes);
      for (const booking of [asked, told]) await booking.has({ refunding: 1500, refunded: 0 });
      for (const refund of trades.flatMap(({ refunds }) => refunds)) refund.state = 'succeeded';
      assertHas(await provider.notifyRefund(trades[1]), { status: 200 });
      await pass();
      await told.has({ refunding: 0, refunded: 1500 });
      await soon(() => asked.has({ refunding: 0, refunded: 1500 }));
      for (const trade of trades) assert.deepEqual(refundsOf(trade), [[1500, 'succeeded']]);
    });

    for (const outcome of ['declined', 'processing'] as const) {
      await scenario(
        `a refund that fails ${outcome === 'declined' ? 'at once' : 'later'} alerts staff, who send it again`,
        async () => {
          const booking = await book();
          const trade = await booking.pay();
          books.refunds = outcome;
          await booking.refund(1500);
          await pass();
          for (const refund of trade.refunds) refund.state = 'failed';
          await soon(async () => assertHas((await booking.record()).refunds[0], { state: 'failed' }));
          assert.deepEqual(await booking.alerts(), ['refund_failed']);
          await booking.has({ refunding: 1500, refunded: 0 });

          books.refunds = 'succeeded';
          await admin('POST', `refunds/${(await booking.record()).refunds[0]?.id}/retry`);
          await soon(() => booking.has({ refunding: 0, refunded: 1500 }));
          assert.deepEqual(
            refundsOf(trade).filter(([, state]) => state !== 'failed'),
            [[1500, 'succeeded']],
          );
          assert.deepEqual(await booking.alerts(), []);
        },
      );
    }

    await close();
  });
}
