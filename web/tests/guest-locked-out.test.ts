import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from './support/eventually';
import { see, seeGone, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { at, CHANNEL, openTeaHouse, seePower } from './support/teaHouse';

const words = WORDS.zh;

test('a locked-out guest gets the keypad code, keeps it offline, and moves to an equal space', async (t) => {
  const { server, page, device: spare, addRoom, book, signIn, shoot } = await openTeaHouse(t, 'zh');
  const { id: spaceId, device: lock } = await addRoom('竹影间', {}, { keypad: true });
  await page.goto(`/orders/${await book(await signIn(), at('09:00'), at('11:00'), { spaceId })}`);
  await see(page, '查看密码后不能再免费取消');
  await shoot('code-offered');

  lock.answers = false;
  await tap(page, words.open);
  await eventually(() => assert.ok(lock.actionsOn(CHANNEL.door).includes('open')));
  await server.moveClock(at('09:01'));
  await see(page, words.notOpened);
  const code = page.getByRole('group', { name: '开门密码' });
  const digits = async () => (await code.locator('.figure').innerText()).replace(' ', '');
  assert.equal(await digits(), lock.keypadCode());
  assert.match(await code.innerText(), /09:00 – 11:00/);
  await see(page, '换到 听雨轩');
  await see(page, words.fullRefund);
  await shoot('code-shown', true);

  await page.route('**/api/v1/**', (route) => route.abort());
  await page.reload();
  await see(page, '加载失败');
  assert.equal(await digits(), lock.keypadCode());
  await shoot('code-offline');
  await page.unrouteAll({ behavior: 'wait' });
  await tap(page, '重试');

  await tap(page, '换到 听雨轩');
  await page.getByRole('heading', { name: '听雨轩', exact: true }).waitFor();
  await seeGone(page, '再按 # 键');
  await tap(page, words.open);
  await see(page, words.opened);
  assert.deepEqual(spare.actionsOn(CHANNEL.door), ['open']);
  await seePower(spare, 'power_on');
  await server.run('check');
});

for (const status of [502, 504])
  test(`a tap whose answer is lost behind a proxy (${status}) is repeated under its key`, async (t) => {
    const { page, device, showBooking } = await openTeaHouse(t, 'zh');
    await showBooking('09:00', '11:00');
    const keys: (string | undefined)[] = [];
    await page.route('**/orders/*/open', async (route) => {
      if (keys.push(route.request().headers()['idempotency-key']) > 1) return route.continue();
      await route.fetch();
      await route.fulfill({ status, body: 'nginx' });
    });
    await tap(page, words.open);
    await eventually(() => assert.equal(keys.length, 2));
    await see(page, words.opened);
    assert.ok(keys[0] && keys[0] === keys[1]);
    assert.deepEqual(device.actionsOn(CHANNEL.door), ['open']);
  });
