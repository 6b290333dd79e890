// A server that is no sandbox, with its SMS, WeChat and WeChat Pay at mocks.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import qrcodegen from 'naive-ui/lib/qr-code/src/qrcodegen';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { SMS_SETUP, startAliyunSms } from './mocks/aliyunSms';
import { openidOf, startWechatApps, WECHAT_SETUP } from './mocks/wechatApps';
import { startWechatPay } from './mocks/wechatPay';
import { openPage, screenshot, type Language } from './support/browser';
import { see, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { serviceUrls, startServer } from './support/server';
import { GUEST_PHONE } from './support/teaHouse';

const WECHAT_BROWSER = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.56';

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

/** `invoke` stands in for WeChat's own sheets, and answers as they would. */
async function pretendToBeWechat(page: Page, invoke: (name: string, input: Record<string, string>) => Promise<string>) {
  await page.exposeFunction('invokeWechat', invoke);
  await page.addInitScript(`
    Object.defineProperty(navigator, 'userAgent', { value: '${WECHAT_BROWSER}' });
    window.WeixinJSBridge = {
      invoke: (name, input, done) => invokeWechat(name, input).then((err_msg) => done({ err_msg })),
    };`);
}

/** Where a QR code is dark, counted from the edge of its blank border. */
function darkModulesOf(text: string): string[] {
  const rows = qrcodegen.QrCode.encodeText(text, qrcodegen.QrCode.Ecc.QUARTILE).getModules();
  return rows.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `${x + 4} ${y + 4}` : [])));
}

test('a guest inside WeChat signs in by SMS and pays real money', async (t) => {
  const { provider, wechat, page, book, seePaid } = await openShop(t, 'phone', 'zh');
  await page.route('https://open.weixin.qq.com/connect/oauth2/authorize?*', (route) => {
    const { appid, redirect_uri, state } = Object.fromEntries(new URL(route.request().url()).searchParams);
    assert.equal(appid, WECHAT_SETUP.official.app_id);
    const location = `${redirect_uri}?code=${wechat.code('official', 'guest')}&state=${state}`;
    return route.fulfill({ status: 302, headers: { location } });
  });
  await pretendToBeWechat(
    page,
    async (name, { appId = '', timeStamp = '', nonceStr = '', signType = '', paySign = '', ...rest }) => {
      assert.equal(name, 'getBrandWCPayRequest');
      const signed = { app_id: appId, timestamp: timeStamp, nonce: nonceStr, package: rest.package ?? '' };
      const trade = await provider.open({ type: 'wechat_jsapi', ...signed, sign_type: signType, pay_sign: paySign });
      assert.deepEqual(trade.request.fields.payer, { openid: openidOf('official', 'guest') });
      provider.books.pay(trade);
      assert.equal((await provider.notify(trade)).status, 200);
      return 'get_brand_wcpay_request:ok';
    },
  );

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
