// The mini-program's pages and logic, against a stand-in for WeChat that also answers for the server.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { SERVER } from '../../miniprogram/config';
import type { Bill } from '../../miniprogram/lib/pay';
import { FOLDER, openPage, PAGES, startWeChat, type WeChat } from './support/standInWx';

const ORDER = {
  id: 'order1',
  kind: 'booking',
  state: 'pending_payment',
  shop_id: 'shop1',
  shop: { name: '半山茶舍' },
  deposit: 5000,
  paid: 0,
  due: 13_050,
};
const JSAPI = {
  type: 'wechat_jsapi',
  app_id: 'wx1',
  timestamp: '1700000000',
  nonce: 'n',
  package: 'prepay_id=1',
  sign_type: 'RSA',
  pay_sign: 's',
};
const SPACE = '/spaces/room1?start=2026-11-03T02:00:00Z&package=four';
const fromSpace = { path: encodeURIComponent(SPACE) };

/** Where the web-view goes when the first page loads. */
async function shownAddress(query = {}): Promise<string> {
  return String((await openPage('index', query)).data.address);
}

function knowMember(wechat: WeChat): void {
  wechat.routes['POST /auth/wechat'] = () => ({ credential: { token: wechat.issueToken() }, ticket: null });
}

/** A member with an unpaid booking. */
async function startPaying(checkout: object = JSAPI, order: object = {}): Promise<WeChat> {
  const wechat = await startWeChat();
  knowMember(wechat);
  const topics = ['refund', 'pickup_code', 'overtime_begun', 'booking_confirmed', 'ending_soon', 'starting_soon'];
  Object.assign(wechat.routes, {
    'GET /orders/order1': () => ({ ...ORDER, ...order }),
    'GET /message-templates': () => ({ items: topics.map((topic) => ({ topic, id: `${topic} id` })) }),
    'GET /payment-providers?shop_id=shop1&scene=mini_program': () => ({
      items: [{ name: 'wechat_pay', freezes: checkout !== JSAPI }],
    }),
    'POST /orders/order1/payments': () => ({ checkout }),
    'POST /orders/order1/refresh-payments': () => ORDER,
  });
  return wechat;
}

test('every page exists, and its markup binds only what the page has', async () => {
  await startWeChat();
  const { pages } = JSON.parse(readFileSync(join(FOLDER, 'app.json'), 'utf8')) as { pages: string[] };
  assert.deepEqual(
    pages,
    PAGES.map((name) => `pages/${name}/${name}`),
  );
  for (const name of PAGES) {
    const base = join(FOLDER, 'pages', name, name);
    assert.ok(existsSync(`${base}.json`));
    const markup = readFileSync(`${base}.wxml`, 'utf8');
    const page = await openPage(name, {});
    for (const [, method = ''] of markup.matchAll(/ bind\w+="(\w+)"/g)) assert.ok(page.has(method), method);
    for (const [, word = ''] of markup.matchAll(/\{\{t\.(\w+)/g)) assert.ok(word in (page.data.t as object), word);
  }
});

test('it opens at home without asking the server anything, and at a door that WeChat scanned', async () => {
  const wechat = await startWeChat();
  assert.equal(await shownAddress(), `${SERVER}/`);
  assert.equal(await shownAddress({ q: encodeURIComponent(`${SERVER}/spaces/room1`) }), `${SERVER}/spaces/room1`);
  assert.deepEqual(wechat.calls, []);
});

test('a subscription message opens its order, signed in if that can be done', async () => {
  const wechat = await startWeChat();
  const query = { path: '%2Forders%2Forder1' };
  assert.equal(await shownAddress(query), `${SERVER}/orders/order1`, 'WeChat user unknown');
  wechat.outcomes.request = new Error('timeout');
  assert.equal(await shownAddress(query), `${SERVER}/orders/order1`, 'server out of reach');
  delete wechat.outcomes.request;
  knowMember(wechat);
  assert.equal(await shownAddress(query), `${SERVER}/orders/order1#token=${wechat.token}`);
});

test('a link leads neither out of the guest app nor into it with a fragment', async () => {
  await startWeChat();
  const paths = ['//a.example', '@a.example', '.a.example/', 'https://a.example', '/\\a', '/admin', '/x/../work'];
  for (const path of [...paths, '/#token=x', '/me?a#ticket=x']) {
    assert.equal(await shownAddress({ path: encodeURIComponent(path) }), `${SERVER}/`, path);
  }
  assert.equal(await shownAddress({ path: '%E0%A4%A' }), `${SERVER}/`);
  assert.equal(await shownAddress({ q: encodeURIComponent(`${SERVER}/door#token=x`) }), `${SERVER}/`);
});

test('a known member is signed in without a tap, and the token is handed over once', async () => {
  const wechat = await startWeChat();
  knowMember(wechat);
  await openPage('sign-in', fromSpace);
  assert.deepEqual(wechat.inputsOf('reLaunch'), [{ url: '/pages/index/index' }]);
  assert.equal(await shownAddress(), `${SERVER}${SPACE}#token=${wechat.token}`);
  assert.equal(await shownAddress(), `${SERVER}/`);
});

test('a newcomer signs in with one tap, under a fresh login code', async () => {
  const wechat = await startWeChat();
  const page = await openPage('sign-in', fromSpace);
  assert.equal(page.data.needsPhone, true);
  assert.deepEqual(wechat.inputsOf('reLaunch'), []);

  knowMember(wechat);
  await page.run('onPhoneNumber', { detail: { code: 'phone code' } });
  assert.deepEqual(wechat.bodiesOf('POST /auth/wechat'), [
    { app: 'mini_program', code: 'login 1' },
    { app: 'mini_program', code: 'login 2', phone_code: 'phone code' },
  ]);
  assert.equal(await shownAddress(), `${SERVER}${SPACE}#token=${wechat.token}`);
});

test('a newcomer who keeps their number from WeChat goes on with a ticket', async () => {
  await startWeChat();
  const page = await openPage('sign-in', fromSpace);
  await page.run('onPhoneNumber', { detail: { errMsg: 'getPhoneNumber:fail user deny' } });
  assert.match(String(page.data.error), /没有取得手机号/);
  await page.run('onByText');
  assert.equal(await shownAddress(), `${SERVER}${SPACE}#ticket=a%2Bticket`);
});

test('the scanner opens our own codes, and brings back vouchers', async () => {
  const wechat = await startWeChat();
  const expected = {
    [`${SERVER}/spaces/room2`]: '/spaces/room2',
    [`${SERVER}/cabinets/c1/#token=x`]: '/cabinets/c1',
    [`${SERVER}/door#key_1-a`]: '/door#key_1-a',
    '0123456789 ': `${SPACE}#voucher=0123456789`,
    'https://v.douyin.com/abc/': `${SPACE}#voucher=https%3A%2F%2Fv.douyin.com%2Fabc%2F`,
  };
  for (const [result, path] of Object.entries(expected)) {
    wechat.outcomes.scanCode = { result };
    await openPage('scan', fromSpace);
    assert.equal(await shownAddress(), SERVER + path);
  }
});

test('the scanner refuses every other code, and closes if the guest backs out', async () => {
  const wechat = await startWeChat();
  const others = [`${SERVER}.a.example/spaces/1`, `${SERVER}@a.example/spaces/1`, `${SERVER}/admin`, 'WIFI:S:x;;'];
  for (const result of [...others, 'https://a.example/spaces/1', 'https://v.douyin.com.a.example/x']) {
    wechat.outcomes.scanCode = { result };
    assert.match(String((await openPage('scan', fromSpace)).data.error), /不是门店的二维码/, result);
  }
  wechat.outcomes.scanCode = new Error('cancel');
  assert.equal((await openPage('scan', fromSpace)).data.error, '');
  assert.deepEqual(wechat.inputsOf('reLaunch'), []);
  assert.equal(wechat.inputsOf('navigateBack').length, 1);
});

test('paying asks for three messages within the tap, pays once, and tells the server', async () => {
  const wechat = await startPaying();
  const page = await openPage('pay', { order: 'order1' });
  const { amount, freezes } = page.data.bill as Bill;
  assert.deepEqual({ amount, freezes }, { amount: '¥130.50', freezes: false });

  wechat.calls.length = 0;
  const taps = [page.run('onPay'), page.run('onPay')];
  assert.deepEqual(wechat.inputsOf('requestSubscribeMessage'), [
    { tmplIds: ['starting_soon id', 'ending_soon id', 'booking_confirmed id'] },
  ]);
  await Promise.all(taps);
  assert.deepEqual(wechat.steps(), [
    'requestSubscribeMessage',
    'POST /orders/order1/payments',
    'requestPayment',
    'POST /orders/order1/refresh-payments',
    'navigateBack',
  ]);
  assert.deepEqual(wechat.bodiesOf('POST /orders/order1/payments'), [
    { provider: 'wechat_pay', scene: 'mini_program' },
  ]);
  assert.deepEqual(wechat.inputsOf('requestPayment'), [
    { timeStamp: '1700000000', nonceStr: 'n', package: 'prepay_id=1', signType: 'RSA', paySign: 's' },
  ]);
});

test('the messages asked for suit the order', async () => {
  const cases: [object, string[]][] = [
    [{ state: 'in_progress' }, ['ending_soon id', 'overtime_begun id', 'refund id']],
    [{ kind: 'loan' }, ['pickup_code id', 'refund id']],
    [{ state: 'settling' }, ['refund id']],
  ];
  for (const [order, tmplIds] of cases) {
    const wechat = await startPaying(JSAPI, order);
    await (await openPage('pay', { order: 'order1' })).run('onPay');
    assert.deepEqual(wechat.inputsOf('requestSubscribeMessage'), [{ tmplIds }]);
  }
});

test('messages that are refused or missing do not stop a payment', async () => {
  const wechat = await startPaying();
  wechat.outcomes.requestSubscribeMessage = new Error('the main switch is off');
  await (await openPage('pay', { order: 'order1' })).run('onPay');
  delete wechat.routes['GET /message-templates'];
  await (await openPage('pay', { order: 'order1' })).run('onPay');
  assert.equal(wechat.inputsOf('requestSubscribeMessage').length, 1);
  assert.equal(wechat.inputsOf('requestPayment').length, 2);
});

test('a payment that is abandoned or fails leaves the button there', async () => {
  const wechat = await startPaying();
  const page = await openPage('pay', { order: 'order1' });
  const errorAfterTap = () => page.run('onPay').then(() => String(page.data.error));

  wechat.outcomes.requestPayment = new Error('cancel');
  assert.equal(await errorAfterTap(), '');
  wechat.outcomes.requestPayment = new Error('(detail message)');
  assert.match(await errorAfterTap(), /^出了点问题/);
  wechat.routes['POST /orders/order1/payments'] = () => ({ status: 503, detail: '微信支付暂时没有响应。' });
  assert.equal(await errorAfterTap(), '微信支付暂时没有响应。');
  wechat.outcomes.request = new Error('timeout');
  assert.match(await errorAfterTap(), /^网络连接不上/);
  assert.equal(page.data.busy, false);
  assert.deepEqual(wechat.inputsOf('navigateBack'), []);
});

test('PayScore is opened, and the page closes once the server has the freeze', async () => {
  const wechat = await startPaying({ type: 'wechat_score', query: 'mch_id=1&package=a%2Bb%3D&sign=S' });
  const page = await openPage('pay', { order: 'order1' });
  assert.ok((page.data.bill as Bill).freezes);
  await page.run('onPay');
  assert.deepEqual(wechat.inputsOf('openBusinessView'), [
    { businessType: 'wxpayScoreUse', extraData: { mch_id: '1', package: 'a+b=', sign: 'S' } },
  ]);
  await page.run('onShow');
  assert.deepEqual(wechat.inputsOf('navigateBack'), []);

  wechat.routes['POST /orders/order1/refresh-payments'] = () => ({ ...ORDER, paid: ORDER.due, due: 0 });
  await Promise.all([page.run('onShow'), page.run('onShow')]);
  assert.equal(wechat.inputsOf('navigateBack').length, 1);
});

test('a lapsed token is replaced, and a stranger is sent to sign in', async () => {
  const wechat = await startPaying();
  const page = await openPage('pay', { order: 'order1' });
  wechat.token = undefined;
  await page.run('onPay');
  assert.equal(wechat.inputsOf('requestPayment').length, 1);

  wechat.token = undefined;
  wechat.routes['POST /auth/wechat'] = () => ({ credential: null, ticket: 'ticket' });
  await openPage('pay', { order: 'order1' });
  assert.deepEqual(wechat.inputsOf('redirectTo'), [{ url: '/pages/sign-in/sign-in?path=%2Forders%2Forder1' }]);
});

test('an order that is paid, or is not theirs, cannot be paid', async () => {
  const wechat = await startPaying(JSAPI, { due: 0 });
  wechat.outcomes.navigateBack = new Error('cannot navigate back at first page');
  assert.equal((await openPage('pay', { order: 'order1' })).data.bill, null);
  assert.equal(await shownAddress(), `${SERVER}/orders/order1`);

  wechat.language = 'en';
  assert.match(String((await openPage('pay', { order: 'order2' })).data.error), /belongs to another phone number/);
});

test('a withdrawal is confirmed while it waits for that, in a WeChat that can', async () => {
  const wechat = await startWeChat();
  knowMember(wechat);
  const confirmation = { merchant_id: 'm', app_id: 'wx1', package: 'p' };
  wechat.routes['GET /transfers'] = () => ({ items: [{ id: 'done' }, { id: 'waiting', confirmation }] });

  await openPage('transfer', { id: 'done' });
  await openPage('transfer', { id: 'waiting' });
  assert.deepEqual(wechat.inputsOf('requestMerchantTransfer'), [{ mchId: 'm', appId: 'wx1', package: 'p' }]);
  assert.equal(wechat.inputsOf('navigateBack').length, 2);

  delete wechat.wx.requestMerchantTransfer;
  assert.match(String((await openPage('transfer', { id: 'waiting' })).data.error), /把微信更新到最新版本/);
});
