// What only Alipay has: signed links, trades that do not exist yet, and certificate mode.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startAlipay } from '../mocks/alipay';
import { MINUTE } from '../mocks/books';
import { assertHas, BILL, openTill } from '../support/till';

for (const certificates of [false, true]) {
  test(`Alipay with ${certificates ? 'certificates' : 'its public key'}`, async (t) => {
    const provider = await startAlipay(t, { certificates });
    const { server, shopId, addGuest, book, pass, soon, scenario, close } = await openTill(t, provider);

    await scenario('a phone pays through a signed link, and comes back to the order', async () => {
      const booking = await book();
      const trade = await booking.pay('mobile');
      assert.equal(trade.request.route, 'wap');
      assert.equal(trade.request.fields.return_url, `${server.url}/orders/${booking.id}`);
      await booking.act('cancel');
      await soon(() => booking.has({ state: 'refunded', refunded: BILL }));
    });

    await scenario('a QR code that nobody scanned cannot be closed, so it expires', async () => {
      const booking = await book();
      assert.equal((await booking.tryToPay('desktop')).body.checkout.type, 'qr');
      await pass(6);
      assertHas((await booking.record()).payments[0], { state: 'closed' });
      const { state, expiresAt = Infinity } = provider.books.trades.at(-1) ?? {};
      assert.equal(state, 'open');
      assert.ok(expiresAt <= provider.books.now() + 5 * MINUTE, 'It can be paid long after the order has expired.');
    });

    await scenario('it is not offered inside WeChat, which blocks it', async () => {
      const { call } = await addGuest();
      for (const scene of ['desktop', 'mobile', 'wechat', 'mini_program']) {
        const { items } = await call<{ items: { name: string }[] }>(
          'GET',
          `/payment-providers?shop_id=${shopId}&scene=${scene}`,
        );
        assert.equal(
          items.some(({ name }) => name === 'alipay'),
          scene === 'desktop' || scene === 'mobile',
          scene,
        );
      }
    });

    await close();
  });
}
