// A manager and a bookkeeper, each with nothing but a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openTeaHouse } from './support/teaHouse';
import { answerUnhappyGuest, keepWallets, lookAfterRoom, rewardThenBan, serveGuestWhoPhones } from './workDay';
import { hire, NAMES, worker } from './workSupport';

test('a manager runs the shop for a day from a phone, and finance keeps the wallets', async (t) => {
  const house = await openTeaHouse(t, 'zh');
  const staff = worker(house.page, 'work', 'zh');
  await staff.signIn(await hire(house, 'manager'));
  await serveGuestWhoPhones(house, staff, NAMES.manager);
  await answerUnhappyGuest(house, staff, NAMES.manager);
  await lookAfterRoom(house, staff);
  await rewardThenBan(house, staff);
  assert.equal(await staff.button('调整余额|Adjust the wallet').count(), 0);
  const memberPage = staff.page.url();

  await staff.visit('');
  await staff.see('待打扫|Needs cleaning');
  await staff.shoot('spaces');
  await staff.visit('/account');
  await staff.see(NAMES.manager);
  await staff.shoot('account');
  await staff.press('退出登录|Sign out');
  await staff.button('登录|Sign in').waitFor();

  await staff.signIn(await hire(house, 'finance', { everywhere: true }));
  await staff.page.goto(memberPage);
  // Refusals count from here: a refresh can cross the manager's signing out.
  await keepWallets(house, worker(house.page, 'work', 'zh'));
  await house.server.run('check');
});
