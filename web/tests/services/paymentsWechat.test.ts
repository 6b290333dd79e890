// What only WeChat Pay has: four scenes, two kinds of key, and probes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openidOf, WECHAT_SETUP } from '../mocks/wechatApps';
import { startWechatPay } from '../mocks/wechatPay';
import { assertHas, openTill } from '../support/till';

for (const certificates of [false, true]) {
  test(`WeChat Pay with ${certificates ? 'platform certificates' : 'its public key'}`, async (t) => {
    const provider = await startWechatPay(t, { certificates });
    const { admin, book, pass, soon, scenario, close } = await openTill(t, provider);

    await scenario('a desktop gets a QR code, and a phone a link', async () => {
      for (const [scene, type, route] of [
        ['desktop', 'qr', 'native'],
        ['mobile', 'redirect', 'h5'],
      ] as const) {
        const booking = await book();
        const { payment, trade } = await booking.checkOut(scene);
        assert.deepEqual([payment.checkout.type, trade.request.route], [type, route]);
        if (payment.checkout.type === 'redirect')
          assert.match(
            new URL(payment.checkout.url).searchParams.get('redirect_url') ?? '',
            RegExp(`/orders/${booking.id}$`),
          );
      }
    });

    for (const [scene, app, other] of [
      ['wechat', 'official', 'mini_program'],
      ['mini_program', 'mini_program', 'official'],
    ] as const) {
      await scenario(`the scene ${scene} pays as the user of its own app`, async () => {
        const { status, body } = await (await book({ apps: [other] })).tryToPay(scene);
        assert.deepEqual([status, body.code], [409, 'wechat_required']);
        const booking = await book({ apps: [app, other] });
        const { request } = await booking.pay(scene);
        assert.equal(request.route, 'jsapi');
        assertHas(request.fields, {
          appid: WECHAT_SETUP[app].app_id,
          payer: { openid: openidOf(app, booking.guest.user) },
        });
      });
    }

    await scenario('a probe and a replay are refused, and the real notice is taken', async () => {
      const booking = await book();
      const { trade } = await booking.checkOut();
      provider.books.pay(trade);
      for (const how of [{ probe: true }, { ageSeconds: 400 }, { forged: true }])
        assertHas(await provider.notify(trade, how), { status: 401 });
      await booking.has({ state: 'pending_payment' });
      assertHas(await provider.notify(trade), { status: 200 });
      await booking.has({ state: 'paid' });
    });

    await scenario('an abnormal refund keeps its number', async () => {
      const booking = await book();
      const trade = await booking.pay();
      provider.books.refunds = 'abnormal';
      await booking.refund(1500);
      await soon(async () => assert.deepEqual(await booking.alerts(), ['refund_failed']));
      // The merchant has put it right at WeChat Pay, so a new number would pay the guest twice.
      for (const refund of trade.refunds) refund.state = 'succeeded';
      await pass(2);
      await admin('POST', `refunds/${(await booking.record()).refunds[0]?.id}/retry`);
      await soon(() => booking.has({ refunded: 1500 }));
      assert.equal(trade.refunds.length, 1);
    });

    await scenario('an abnormal refund that is put right at WeChat Pay needs nobody here', async () => {
      const booking = await book();
      const trade = await booking.pay();
      provider.books.refunds = 'abnormal';
      await booking.refund(1500);
      await soon(async () => assert.deepEqual(await booking.alerts(), ['refund_failed']));
      for (const refund of trade.refunds) refund.state = 'succeeded';
      assertHas(await provider.notifyRefund(trade), { status: 200 });
      await pass();
      await booking.has({ refunded: 1500 });
      assert.deepEqual(await booking.alerts(), []);
    });

    if (certificates) {
      await scenario('a new platform certificate is fetched when it first signs', async () => {
        const booking = await book();
        const { trade } = await booking.checkOut();
        provider.books.pay(trade);
        const fetched = provider.seen('/v3/certificates').length;
        provider.rotate();
        assertHas(await provider.notify(trade), { status: 200 });
        await booking.has({ state: 'paid' });
        await (await book()).pay();
        assert.equal(provider.seen('/v3/certificates').length, fetched + 1);
      });
    } else assert.deepEqual(provider.seen('/v3/certificates'), []);

    await close();
  });
}
