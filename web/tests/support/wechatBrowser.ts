// A stand-in for the browser inside WeChat.
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { openidOf, WECHAT_SETUP, type WechatApps } from '../mocks/wechatApps';
import type { WechatPay } from '../mocks/wechatPay';

const WECHAT_BROWSER = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.56';

/** `invoke` stands in for WeChat's own sheets, and answers as they would. */
export async function pretendToBeWechat(
  page: Page,
  invoke: (name: string, input: Record<string, string>) => Promise<string>,
) {
  await page.exposeFunction('invokeWechat', invoke);
  await page.addInitScript(`
    Object.defineProperty(navigator, 'userAgent', { value: '${WECHAT_BROWSER}' });
    window.WeixinJSBridge = {
      invoke: (name, input, done) => invokeWechat(name, input).then((err_msg) => done({ err_msg })),
    };`);
}

/** The guest is known to the official account, and pays whatever WeChat's sheet is asked for. */
export async function payInsideWechat(page: Page, wechat: WechatApps, provider: WechatPay) {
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
}
