// Deposits that are frozen, and then captured or released.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startAlipay } from '../mocks/alipay';
import { DAY } from '../mocks/books';
import { startStripe } from '../mocks/stripe';
import { startWechatPay } from '../mocks/wechatPay';
import { assertHas, BILL, openTill, PRICE, PROVIDERS, type Booking, type Till } from '../support/till';

const paymentOf = async (booking: Booking) => (await booking.record()).payments[0];

async function visit(booking: Booking): Promise<void> {
  await booking.act('open', {});
  await booking.act('finish');
}

/** PayScore works only inside WeChat. */
const bookInWechat = (till: Till, start?: number) => till.book({ start, apps: ['official'] });

for (const [name, start] of Object.entries(PROVIDERS)) {
  test(`freezing deposits through ${name}`, async (t) => {
    const provider = await start(t);
    const { books, calls } = provider;
    const till = await openTill(t, provider, provider.freezing);
    const { pass, soon, unwatched, scenario, close } = till;
    const scene = name === 'wechat_pay' ? 'wechat' : 'desktop';

    /** A booking for now, whose bill is frozen. */
    async function freeze() {
      const booking = await bookInWechat(till, books.now());
      const trade = await booking.pay(scene);
      assertHas(trade, { state: 'frozen', amount: BILL });
      await booking.has({ frozen: BILL });
      return { booking, trade };
    }

    await scenario('the guest is told that it freezes', async () => {
      const { call } = await till.addGuest();
      const { items } = await call<{ items: { name: string }[] }>(
        'GET',
        `/payment-providers?shop_id=${till.shopId}&scene=${scene}`,
      );
      assertHas(
        items.find((item) => item.name === name),
        { freezes: true },
      );
    });

    await scenario(
      'the price is captured after the visit, the rest released, and a later refund is an ordinary one',
      async () => {
        const { booking, trade } = await freeze();
        assertHas(await provider.notify(trade), { status: 200 });
        await visit(booking);
        await soon(() => booking.has({ state: 'completed', total: PRICE, frozen: 0, refunding: 0 }));
        await booking.has({ refunded: BILL - PRICE, released: BILL - PRICE });
        assertHas(trade, { state: 'paid', received: PRICE, refunds: [] });
        assertHas(await paymentOf(booking), { freeze_state: 'captured', captured: PRICE });

        await booking.refund(1500);
        await soon(() => booking.has({ state: 'completed', total: PRICE - 1500, refunding: 0 }));
        assert.deepEqual(
          trade.refunds.map(({ amount }) => amount),
          [1500],
        );
        assertHas(await provider.notifyRefund(trade), { status: 200 });
        assert.deepEqual(await booking.alerts(), []);
      },
    );

    await scenario('cancelling releases all of it', async () => {
      const { booking, trade } = await freeze();
      await booking.act('cancel');
      await soon(() => booking.has({ state: 'refunded', frozen: 0, refunding: 0 }));
      assertHas(trade, { state: 'released', received: 0 });
      assertHas(await paymentOf(booking), { freeze_state: 'released' });
    });

    await scenario('damage can take all of it', async () => {
      const { booking, trade } = await freeze();
      await booking.act('open', {});
      await till.admin('POST', `orders/${booking.id}/damage`, { amount: BILL - PRICE, reason: '茶壶碎了' });
      await booking.act('finish');
      await soon(async () => assertHas(await paymentOf(booking), { freeze_state: 'captured', captured: BILL }));
      assertHas(trade, { state: 'paid', received: BILL });
      await booking.has({ state: 'completed', frozen: 0, refunded: 0 });
    });

    await scenario('a refund during the visit captures the rest, and the deposit is refunded later', async () => {
      const { booking, trade } = await freeze();
      await booking.refund(1000);
      await soon(() => booking.has({ frozen: 0, refunding: 0 }));
      assertHas(trade, { state: 'paid', received: BILL - 1000, refunds: [] });
      await visit(booking);
      await soon(() => booking.has({ state: 'completed', total: PRICE - 1000, refunding: 0 }));
      assert.deepEqual(
        trade.refunds.map(({ amount }) => amount),
        [BILL - PRICE],
      );
    });

    await scenario('a capture that the provider made and did not answer is taken once', async () => {
      const { booking, trade } = await freeze();
      provider.fail('drop', calls.capture);
      await visit(booking);
      await soon(async () => assertHas(await paymentOf(booking), { freeze_state: 'captured', captured: PRICE }));
      assertHas(trade, { state: 'paid', received: PRICE });
      assert.deepEqual(await booking.alerts(), []);
    });

    await scenario('a capture that is declined alerts staff', async () => {
      const { booking, trade } = await freeze();
      trade.state = 'released';
      await visit(booking);
      await soon(async () => assertHas(await paymentOf(booking), { freeze_state: 'lost' }));
      await booking.has({ frozen: 0 });
      assert.deepEqual(await booking.alerts(), ['capture_failed']);
    });

    await scenario('a freeze is found without its notice, and a forged notice freezes nothing', async () => {
      const booking = await bookInWechat(till);
      const { payment, trade } = await booking.checkOut(scene);
      assertHas(payment, { freeze_state: 'requested' });
      assertHas(await provider.notify({ ...trade, state: 'frozen' }, { forged: true }), { status: 401 });
      await pass(1);
      await booking.has({ state: 'pending_payment', frozen: 0 });
      books.pay(trade);
      await soon(() => booking.has({ state: 'paid', frozen: BILL }));
    });

    await scenario('a freeze that nobody agreed to is closed with its order', async () => {
      const booking = await bookInWechat(till);
      const { trade } = await booking.checkOut(scene);
      await pass(6);
      assert.equal(trade.state, 'closed');
      assertHas(await paymentOf(booking), { state: 'closed' });
    });

    await scenario('a freeze that comes too late is released', async () => {
      const booking = await bookInWechat(till);
      const { trade } = await booking.checkOut(scene);
      await unwatched(async () => {
        books.pay(trade);
        await booking.act('cancel');
      });
      await soon(() => assert.equal(trade.state, 'released'));
      await soon(() => booking.has({ state: 'cancelled', frozen: 0, refunding: 0 }));
      assert.deepEqual(await booking.alerts(), []);
    });

    await scenario('if the provider refuses to freeze, the bill is charged', async () => {
      books.allowsFreezes = false;
      const booking = await bookInWechat(till);
      assertHas(await booking.pay(scene), { freezes: false, received: BILL });
      await booking.has({ paid: BILL, frozen: 0 });
    });

    await close();
  });
}

test('PayScore', async (t) => {
  const provider = await startWechatPay(t);
  const till = await openTill(t, provider, provider.freezing);

  await till.scenario('outside WeChat the bill is charged', async () => {
    assertHas(await (await till.book()).pay('desktop'), { freezes: false });
  });

  await till.scenario('money that is collected later counts when it has come', async () => {
    const booking = await bookInWechat(till, provider.books.now());
    const trade = await booking.pay('wechat');
    provider.guest.hasMoney = false;
    await visit(booking);
    for (const minutes of [0, 2, 2]) await till.pass(minutes);
    assertHas(await paymentOf(booking), { freeze_state: 'capturing' });
    provider.books.receive(trade, PRICE);
    assertHas(await provider.notify(trade), { status: 200 });
    await till.pass();
    assertHas(await paymentOf(booking), { freeze_state: 'captured', captured: PRICE });
    assert.deepEqual(await booking.alerts(), []);
  });

  await till.close();
});

test('a capture that Alipay refuses while the money stays frozen is tried again', async (t) => {
  const provider = await startAlipay(t);
  const till = await openTill(t, provider, provider.freezing);
  const booking = await till.book({ start: provider.books.now() });
  const trade = await booking.pay();
  provider.books.allowsCaptures = false;
  await visit(booking);
  await till.pass(1);
  assert.deepEqual(await booking.alerts(), ['capture_failed']);
  await booking.has({ frozen: BILL, refunded: 0 });

  provider.books.allowsCaptures = true;
  await till.soon(() => booking.has({ state: 'completed', frozen: 0 }));
  assertHas(trade, { state: 'paid', received: PRICE });
  assert.deepEqual(await booking.alerts(), []);
  await till.close();
});

test('a hold at Stripe is captured before it lapses', async (t) => {
  const provider = await startStripe(t);
  const till = await openTill(t, provider, provider.freezing);
  const [booking, frozenAt] = [await till.book(), provider.books.now()];
  const trade = await booking.pay();
  await till.moveTo(frozenAt + 5 * DAY);
  assert.equal(trade.state, 'frozen');
  await till.moveTo(frozenAt + 6.5 * DAY);
  assertHas(trade, { state: 'paid', received: BILL });
  await booking.has({ state: 'paid', frozen: 0 });
  await booking.act('cancel');
  await till.soon(() => booking.has({ state: 'refunded', refunded: BILL }));
  await till.close({ billed: false });
});
