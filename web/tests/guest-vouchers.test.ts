import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Schemas } from '../src/shared/api';
import type { Language } from './support/browser';
import { showCamera } from './support/camera';
import { follow, see, seeAmounts, seeGone, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { at, GUEST_PHONE, openTeaHouse, signInMember } from './support/teaHouse';

const DEAL = '四小时团购';
const CODES = { first: '880011112222', second: '880033334444', billiards: '880055556666' };

/** A tea house that has imported three codes. One is for billiard tables only. */
async function openWithVouchers(t: TestContext, language: Language) {
  const house = await openTeaHouse(t, language);
  const deal = { platform: 'other', package: 'four', price: 9300 };
  await house.create('voucher-deals', { ...deal, name: DEAL });
  await house.create('voucher-deals', { ...deal, name: '台球团购', limits: { space_kinds: ['billiards'] } });
  const imported = await fetch(`${house.server.url}/api/v1/admin/imports/vouchers`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${house.owner}`, 'Content-Type': 'application/octet-stream' },
    body: `code,deal\n${CODES.first},${DEAL}\n${CODES.second},${DEAL}\n${CODES.billiards},台球团购\n`,
  });
  assert.ok(imported.ok, await imported.text());

  const stateOf = async (code: string) =>
    (await house.admin<{ items: Schemas['Voucher'][] }>('GET', `vouchers?q=${code}`)).items[0]?.state;
  return { ...house, stateOf };
}

test('a voucher pays for a booking, and a scanned one for its extension', async (t) => {
  const { server, page, roomId, signIn, stateOf, shoot } = await openWithVouchers(t, 'zh');
  const words = WORDS.zh;
  async function enter(code: string, button: string): Promise<void> {
    await page.getByLabel('券码').fill(code);
    await tap(page, button);
  }
  await signIn();
  await showCamera(page, { qr_code: CODES.second });
  await page.goto(`/spaces/${roomId}`);
  await tap(page, '使用团购券');
  await enter('880000000000', '验券');
  await page.getByRole('alert').waitFor();
  await enter(CODES.billiards, '验券');
  await see(page, '「台球团购」不能用于这个房间');
  await shoot('voucher-refused');

  await enter('8800 1111 2222', '验券');
  await seeAmounts(page, words.quote, {
    四小时畅聊: '¥128.00',
    [DEAL]: '-¥128.00',
    [words.deposit]: '¥50.00',
    [words.toPay]: '¥50.00',
  });
  await shoot('voucher-checked', true);
  assert.equal(await stateOf(CODES.first), 'listed');

  await tap(page, words.book);
  await see(page, `「${DEAL}」已核销`);
  await shoot('voucher-used', true);
  assert.equal(await stateOf(CODES.first), 'used');
  await tap(page, words.pay('¥50'));
  await tap(page, words.open);
  await see(page, words.opened);

  await tap(page, '续时');
  await tap(page, /^\+1 小时 ·/);
  await tap(page, '使用团购券');
  await enter(CODES.first, '确认核销');
  await page.getByRole('alert').waitFor();
  await tap(page, '扫码');
  await seeGone(page, '扫描团购券');
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await shoot('voucher-extension');
  await tap(page, '确认核销');
  await see(page, '09:00 – 14:00');
  assert.equal(await stateOf(CODES.second), 'used');
  await server.run('check');
});

test('the brand, the legal pages, and what the mini-program hands over', async (t) => {
  const { server, page, admin, roomId, stateOf, shoot } = await openWithVouchers(t, 'en');
  const words = WORDS.en;
  const icp = '浙ICP备00000000号-1';
  const legal = { terms: 'Leave the room as you found it.\n\nNo <b>smoking</b>.', privacy: 'We keep your number.' };
  await admin('PUT', 'settings/brand', { name: 'Hill House', icp_number: icp, ...legal, verification_files: [] });
  const token = await signInMember(server, GUEST_PHONE);

  await t.test('the home page and the sign-in sheet lead to the legal pages', async () => {
    await page.goto('/');
    await see(page, 'Hill House');
    assert.equal(await page.title(), 'Hill House');
    assert.equal(await page.getByRole('link', { name: icp }).getAttribute('href'), 'https://beian.miit.gov.cn/');
    await shoot('brand');
    await follow(page, 'Terms of use');
    await see(page, 'No <b>smoking</b>.');
    await shoot('terms');

    await page.goto('/orders');
    await tap(page, words.signIn);
    await see(page, 'By signing in you accept the');
    await shoot('consent');
    const link = page.getByRole('dialog').getByRole('link', { name: 'Privacy notice' });
    await page.goto((await link.getAttribute('href')) ?? '');
    await see(page, legal.privacy);
  });

  await t.test('a link from someone else signs nobody in', async () => {
    await page.goto(`/orders#token=${token}`);
    await see(page, words.signInPrompt);
    assert.equal(page.url(), `${server.url}/orders`);
    await page.goto('/wechat?code=theirs&state=guessed');
    await see(page, 'This link is out of date');
  });

  await t.test('the mini-program signs the guest in, and scans a voucher for an unpaid booking', async () => {
    await page.addInitScript(`
      Object.defineProperty(navigator, 'userAgent', { value: 'Mobile MicroMessenger/8.0 miniProgram' });
      window.WeixinJSBridge = { invoke: (name, input) => (window.invoked = [name, input]) };`);
    await page.goto(`/orders#token=${token}`);
    await see(page, words.noOrders);
    assert.equal(page.url(), `${server.url}/orders`);
    await tap(page, 'Scan');
    assert.deepEqual(await (await page.waitForFunction('window.invoked')).jsonValue(), [
      'invokeMiniProgramAPI',
      { name: 'navigateTo', arg: { url: '/pages/scan/scan?path=%2Forders' } },
    ]);

    const body = { space_id: roomId, start: at('13:00'), end: at('17:00'), package: 'four' };
    const order = await server.call<{ id: string }>('POST', '/bookings', { body, token });
    await page.goto(`/orders/${order.id}#voucher=${CODES.first}`);
    await tap(page, 'Use this voucher');
    await see(page, words.pay('¥50'));
    assert.equal(await stateOf(CODES.first), 'used');
    await tap(page, words.cancel);
    await tap(page, words.confirmCancel);
    await see(page, words.cancelled);
    await server.moveClock(at('09:01'));
    assert.equal(await stateOf(CODES.first), 'listed');
    await server.run('check');
  });
});
