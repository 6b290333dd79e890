// A guest and a manager, each on a phone, and the owner at a desk.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { download, fill, follow, panel, pickFile, press } from './adminSupport';
import { startCompreface } from './mocks/compreface';
import { startFrigate, STREAM } from './mocks/frigate';
import { openPage, screenshot } from './support/browser';
import { MINOR, pictureOf } from './support/faces';
import { see, tap } from './support/guest';
import { at, GUEST_PHONE, openTeaHouse, signInNewcomer } from './support/teaHouse';
import { hire, worker, type TeaHouse } from './workSupport';

const shoot = (page: Page, name: string, fullPage = false) => screenshot(page, `safeguards-${name}`, { fullPage });

async function staffAt(
  t: Parameters<typeof openPage>[0],
  house: TeaHouse,
  app: 'work' | 'admin',
  language: 'zh' | 'en',
) {
  const page = await openPage(t, house.server, { screen: app === 'work' ? 'phone' : 'desk', language });
  const staff = worker(page, app, language);
  await staff.signIn(await hire(house, app === 'work' ? 'manager' : 'owner'));
  return staff;
}

test('a manager approves a night booking from a phone, and a minor is refused', async (t) => {
  const house = await openTeaHouse(t, 'zh');
  const { server, page } = house;
  const kinds = [{ kind: 'billiards', safeguards: { real_name: true, no_minors: true } }];
  await house.admin('PUT', `shops/${house.shopId}/safeguards`, { usual: { night_review: true }, kinds });
  await server.moveClock(at('23:10'));
  const manager = await staffAt(t, house, 'work', 'zh');
  const token = await signInNewcomer(server, GUEST_PHONE);
  await page.addInitScript((value) => localStorage.setItem('wuren.member-token', value), token);

  await page.goto(`/spaces/${house.roomId}`);
  await see(page, '23:00–06:00 下单需门店审核');
  await tap(page, '立即预订');
  await see(page, '等待门店审核');
  await shoot(page, 'night-waiting');
  await manager.visit('/alerts');
  await follow(manager.page, '去审核');
  await manager.see('23:25 前不处理将自动失效');
  await shoot(manager.page, 'night-review');
  await manager.press('同意');
  await manager.see('没有人在等待');
  await page.getByRole('button', { name: /支付/ }).first().waitFor();

  await page.goto(`/spaces/${house.tableId}`);
  await see(page, '未满 18 周岁不得入内');
  await tap(page, /^(立即预订|去预付)$/);
  await page.getByLabel('姓名').fill(MINOR.name);
  await page.getByLabel('证件号码').fill(MINOR.number);
  await tap(page, '同意并提交');
  await see(page, '需要店员审核');
  await pickFile(page, 'me.png', pictureOf('guest'));
  await see(page, '已选好照片');
  await shoot(page, 'identity');
  await tap(page, '同意并提交');
  await see(page, '等待店员审核');
  await manager.press('查看证件');
  await manager.see(MINOR.number);
  await shoot(manager.page, 'identity-review');
  await manager.press('同意');
  await see(page, '这里不接待未满 18 周岁的未成年人');
  await shoot(page, 'minor');
  manager.expectRefusals();
  await server.run('check');
});

test('an owner turns on face checks and adds a camera, and a guest gets in and later leaves for good', async (t) => {
  const house = await openTeaHouse(t, 'en');
  const { server, page } = house;
  const [compreface, frigate] = [await startCompreface(t), await startFrigate(t)];
  for (const { setup } of [compreface, frigate]) await house.create('service-accounts', { name: setup.service, setup });
  const owner = await staffAt(t, house, 'admin', 'en');

  await owner.visit(`/shops/${house.shopId}/safeguards`);
  await owner.page.getByRole('checkbox', { name: 'Tea room: Face check' }).click();
  await owner.press('Save');
  await owner.see('Saved');
  await shoot(owner.page, 'settings');
  await follow(owner.page, 'Cameras');
  await owner.press('Add a camera');
  await fill(owner.form, { Name: 'Front door', 'Name on the recorder': STREAM });
  await owner.form.getByRole('switch').click();
  await shoot(owner.page, 'camera');
  await owner.submit();
  await owner.see('The entrance, for every visit · Face check');

  const orderId = await house.showBooking('09:00', '10:00');
  await tap(page, 'Open door');
  await see(page, 'Agree and take a portrait');
  await shoot(page, 'consent');
  await pickFile(page, 'me.png', pictureOf('guest'));
  await see(page, 'Staff confirm your portrait this once');
  await tap(page, 'Ask staff to approve me');
  await owner.visit('/approvals');
  await owner.press('See the portrait');
  await owner.button('Approve').waitFor();
  await shoot(owner.page, 'entry-request');
  await owner.press('Approve');
  await tap(page, 'Go to the door');
  await tap(page, 'Open door');
  await see(page, 'Push the door and go in');

  frigate.state.recorded = [[Date.parse(at('08:00')), Date.parse(at('09:40'))]];
  await server.moveClock(at('09:50'));
  await house.admin('POST', `orders/${orderId}/finish`, { reason: 'They left' });
  await server.moveClock(at('10:30'));
  await owner.visit(`/orders/${orderId}`);
  await owner.see('No footage of 09:40–09:52');
  const clip = await download(owner.page, panel(owner.page, 'Footage'), 'Download 08:58–09:40');
  assert.equal(clip.content.toString(), 'clip of 2520 seconds');
  await owner.see('Downloaded the footage');
  await shoot(owner.page, 'footage', true);

  await page.goto('/me');
  await follow(page, 'Your data');
  assert.match((await download(page, page, 'Download')).content.toString(), new RegExp(GUEST_PHONE));
  await shoot(page, 'data', true);
  await press(page, 'Delete my account');
  await tap(page, 'Delete it for good');
  await see(page, 'Your account is deleted');
  await owner.page.reload();
  await owner.see('A deleted account');
  owner.expectRefusals();
  await server.run('check');
});
