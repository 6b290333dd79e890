// Guests pay and are paid through the providers' mocks. The first two tests use a server that is no sandbox.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import qrcodegen from 'naive-ui/lib/qr-code/src/qrcodegen';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { SMS_SETUP, startAliyunSms } from './mocks/aliyunSms';
import { startStripe } from './mocks/stripe';
import { startWechatApps, WECHAT_SETUP, type WechatApp } from './mocks/wechatApps';
import { startWechatPay } from './mocks/wechatPay';
import { packageOf, RECYCLING_SCENE } from './mocks/wechatPayTransfers';
import { openPage, screenshot, type Language } from './support/browser';
import { see, seeGone, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { serviceUrls, startServer } from './support/server';
import { at, GUEST_PHONE, signInMember } from './support/teaHouse';
import { openTill, PRICE, type Till } from './support/till';
import { payInsideWechat, pretendToBeWechat } from './support/wechatBrowser';

async function openShop(t: TestContext, screen: 'phone' | 'desk', language: Language) {
  const [provider, wechat, sms] = [await startWechatPay(t), await startWechatApps(t), await startAliyunSms(t)];
  const server = await startServer(t, serviceUrls({ 'wechat-pay': provider, wechat, 'aliyun-sms': sms }));
  const token = await server.run('token');
  const admin = <T = { id: string }>(method: string, path: string, body?: object) =>
    server.call<T>(method, `/admin/${path}`, { body, token });

  await admin('PUT', 'settings/brand', { name: '半山茶舍', public_url: server.url, verification_files: [] });
  for (const setup of [provider.setup('main'), WECHAT_SETUP.official, SMS_SETUP])
    await admin('POST', 'service-accounts', { name: setup.service, setup });
  const shop = await admin('POST', 'shops', { name: '半山茶舍', timezone: 'Asia/Shanghai' });
  const plan = await admin('POST', 'rate-plans', { name: '茶室', hourly: 4000, unit_minutes: 30, deposit: 5000 });
  const space = await admin('POST', 'spaces', {
    shop_id: shop.id,
    rate_plan_id: plan.id,
    name: '听雨轩',
    kind: 'tea',
    capacity: 6,
  });

  const page = await openPage(t, server, { screen, language });
  await page.route(
    ({ origin }) => origin !== server.url,
    (route) => route.abort(),
  );
  const words = WORDS[language];

  /** From the door's QR code to the bill, signing in on the way. */
  async function book(): Promise<void> {
    await page.goto(`/spaces/${space.id}`);
    await tap(page, words.oneHour);
    await tap(page, words.book);
    await page.getByLabel(words.phone, { exact: true }).fill(GUEST_PHONE);
    await tap(page, words.sendCode);
    await see(page, /验证码已发送|We have sent you a code/);
    await page.getByLabel(/^(验证码|Code)$/).fill(sms.codeFor(GUEST_PHONE));
    await tap(page, words.signIn);
  }

  async function seePaid(): Promise<void> {
    await see(page, words.finish);
    const { items } = await admin<{ items: Schemas['StaffOrder'][] }>('GET', 'orders');
    assert.deepEqual(
      items.map(({ state, paid }) => [state, paid]),
      [['in_progress', 9000]],
    );
    assert.deepEqual(
      provider.books.trades.filter(({ state }) => state === 'paid').map(({ received }) => received),
      [9000],
    );
    assert.deepEqual((await admin<{ items: unknown[] }>('GET', 'jobs')).items, []);
    await server.run('check');
  }

  return { provider, wechat, page, book, seePaid };
}

/** Where a QR code is dark, counted from the edge of its blank border. */
function darkModulesOf(text: string): string[] {
  const rows = qrcodegen.QrCode.encodeText(text, qrcodegen.QrCode.Ecc.QUARTILE).getModules();
  return rows.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `${x + 4} ${y + 4}` : [])));
}

test('a guest inside WeChat signs in by SMS and pays real money', async (t) => {
  const { provider, wechat, page, book, seePaid } = await openShop(t, 'phone', 'zh');
  await payInsideWechat(page, wechat, provider);

  await book();
  const pay = page.getByRole('button', { name: '微信支付 ¥90' });
  await pay.waitFor();
  await screenshot(page, 'guest-real-bill-zh');
  await pay.click();
  await seePaid();
  await screenshot(page, 'guest-real-paid-zh');
});

test('a guest at a desktop pays real money by QR code', async (t) => {
  const { provider, page, book, seePaid } = await openShop(t, 'desk', 'en');
  await book();
  await tap(page, 'Pay ¥90 with WeChat Pay');
  const picture = await page.getByRole('img', { name: 'QR code to pay with' }).locator('path').getAttribute('d');
  await screenshot(page, 'guest-real-qr-en');
  const code = `weixin://wxpay/bizpayurl?pr=${provider.books.trades[0]?.id}`;
  assert.deepEqual(picture?.match(/(?<=M)\d+ \d+/g), darkModulesOf(code));

  const trade = await provider.open({ type: 'qr', code });
  provider.books.pay(trade);
  assert.equal((await provider.notify(trade)).status, 200);
  await seePaid();
});

/** A phone that is signed in as this guest of a sandbox, where the clock can be moved. */
async function openPhone(t: TestContext, { server }: Till, token: string): Promise<Page> {
  const page = await openPage(t, server, { screen: 'phone', language: 'zh' });
  await page.route(
    ({ origin }) => origin !== server.url,
    (route) => route.abort(),
  );
  await page.addInitScript((value) => localStorage.setItem('wuren.member-token', value), token);
  return page;
}

/** An unpaid booking that starts now. */
async function holdNow(till: Till, apps: WechatApp[] = []) {
  const guest = await till.addGuest(apps);
  const stay = { space_id: await till.addSpace(), start: at('09:00'), end: at('10:00') };
  return { ...guest, ...(await guest.call<{ id: string }>('POST', '/bookings', stay)) };
}

test('PayScore freezes the bill, and only the price is taken', async (t) => {
  const provider = await startWechatPay(t);
  const till = await openTill(t, provider, provider.freezing);
  const { id, token } = await holdNow(till, ['official']);
  const page = await openPhone(t, till, token);
  await pretendToBeWechat(page, async (name, { businessType, queryString = '' }) => {
    assert.deepEqual([name, businessType], ['openBusinessView', 'wxpayScoreUse']);
    // No notice follows, so the page has to ask.
    provider.books.pay(await provider.open({ type: 'wechat_score', query: queryString }));
    return 'openBusinessView:ok';
  });

  await page.goto(`/orders/${id}`);
  await see(page, '¥90 只是先冻结');
  await screenshot(page, 'guest-freeze-bill-zh');
  await tap(page, '微信支付 ¥90');
  await see(page, WORDS.zh.finish);
  await screenshot(page, 'guest-freeze-visit-zh', { fullPage: true });
  await till.pass(10);
  await tap(page, WORDS.zh.finish);
  await tap(page, WORDS.zh.confirmFinish);
  await see(page, WORDS.zh.finished);
  await till.soon(() => assert.equal(provider.books.trades[0]?.received, PRICE));
  await seeGone(page, '已冻结');
  await see(page, '已解冻，没有扣款');
  await screenshot(page, 'guest-freeze-taken-zh', { fullPage: true });
  await till.close({ billed: false });
});

test('a guest leaves for the provider’s page, and is back before its notice', async (t) => {
  const provider = await startStripe(t);
  const till = await openTill(t, provider);
  const { id, token } = await holdNow(till);
  const page = await openPhone(t, till, token);
  await page.route('https://checkout.stripe.com/**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  async function checkOut() {
    await tap(page, '银行卡支付 ¥90');
    await page.waitForURL('https://checkout.stripe.com/**');
    return provider.open({ type: 'redirect', url: page.url() });
  }

  await page.goto(`/orders/${id}`);
  await checkOut();
  await page.goBack();
  await see(page, '暂时还没收到付款');
  await screenshot(page, 'guest-not-paid-zh');

  const trade = await checkOut();
  provider.books.pay(trade);
  await page.goto(String(trade.request.fields.success_url));
  await see(page, WORDS.zh.finish);
  await till.close({ billed: false });
});

test('a member accepts a withdrawal inside WeChat', async (t) => {
  const provider = await startWechatPay(t);
  const till = await openTill(t, provider, { transfer_scene_id: RECYCLING_SCENE });
  const { server, admin } = till;
  const [location, phone] = [{ lat: 39.915, lng: 116.404 }, '13700137000'];
  const station = await admin('POST', 'shops', { name: '东城回收站', timezone: 'Asia/Shanghai', location });
  await admin('PUT', `shops/${station.id}/pickup-terms`, {});
  const copper = await admin('POST', 'materials', { name: '废铜', price_per_kg: 4500 });
  const collector = await admin('POST', 'collectors', { shop_id: station.id, name: '王师傅', phone });
  const seller = await till.addGuest(['official']);
  const { id } = await seller.call<{ id: string }>('POST', '/pickups', { address: '东华门小区 3 号楼', location });
  await admin('POST', `orders/${id}/assign`, { collector_id: collector.id });
  const body = { items: [{ material_id: copper.id, grams: 1000 }] };
  await server.call('POST', `/orders/${id}/weigh`, { body, token: await signInMember(server, phone) });
  await seller.call('POST', `/orders/${id}/confirm`);

  const page = await openPhone(t, till, seller.token);
  await pretendToBeWechat(page, async (name, input) => {
    const transfer = provider.books.transfers[0] ?? assert.fail('WeChat Pay has no transfer.');
    assert.deepEqual([name, input.package, transfer.amount], ['requestMerchantTransfer', packageOf(transfer), 4500]);
    transfer.state = 'succeeded';
    await provider.notifyTransfer(transfer, till.account.notice_url ?? '');
    return 'requestMerchantTransfer:ok';
  });
  await page.goto('/wallet');
  await tap(page, '提现');
  await see(page, '微信零钱');
  await screenshot(page, 'guest-withdraw-wechat-zh');
  await tap(page, '提现 ¥45');
  await see(page, '¥45 已转出');
  await screenshot(page, 'guest-withdraw-confirm-zh');
  await tap(page, '确认收款');
  await seeGone(page, '¥45 已转出');
  await see(page, '已到账');
  await till.close({ billed: false });
});
