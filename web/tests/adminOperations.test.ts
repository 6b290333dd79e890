// An owner's day at the desk.
import { test } from 'node:test';
import { openPage } from './support/browser';
import { openTeaHouse } from './support/teaHouse';
import { answerUnhappyGuest, keepWallets, lookAfterRoom, rewardThenBan, serveGuestWhoPhones } from './workDay';
import { hire, NAMES, worker } from './workSupport';

test('an owner runs the shop for a day from the console', async (t) => {
  const house = await openTeaHouse(t, 'en');
  const staff = worker(await openPage(t, house.server, { screen: 'desk', language: 'en' }), 'admin', 'en');
  await staff.signIn(await hire(house, 'owner'));
  await serveGuestWhoPhones(house, staff, NAMES.owner);
  await answerUnhappyGuest(house, staff, NAMES.owner);
  await lookAfterRoom(house, staff);
  await rewardThenBan(house, staff);
  await keepWallets(house, staff);
  await house.server.run('check');
});
