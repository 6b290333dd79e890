import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LANGUAGES } from './support/browser';
import { see, seeAmounts, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { at, CHANNEL, openTeaHouse, OTHER_PHONE, seePower, signInMember } from './support/teaHouse';

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];
  const walkIn = new RegExp(say('^即开即用', '^Walk in'));
  const prepay = say('去预付', 'Prepay');

  test(`a walk-in prepays, pauses, adds more and pays for the time used (${language})`, async (t) => {
    const { server, page, device, roomId, signIn, shoot } = await openTeaHouse(t, language);
    await signIn();
    await page.goto(`/spaces/${roomId}`);
    await tap(page, walkIn);
    await tap(page, `${words.oneHour} ¥40`);
    await see(page, '09:00–10:00');
    await see(
      page,
      say('最低按 1 小时收费。计费单位为 30 分钟。', 'at least 1 h. Time is rounded up to the next 30 min.'),
    );
    await see(page, say('最多 15 分钟', 'pause for up to 15 min'));
    await shoot('walk-in');
    await tap(page, prepay);
    await see(page, words.held);
    await shoot('walk-in-pay');
    await tap(page, words.pay('¥90'));
    await tap(page, words.open);
    await seePower(device, 'power_on');
    assert.deepEqual(device.actionsOn(CHANNEL.door), ['open']);

    await server.moveClock(at('09:20'));
    await see(page, say('20 分钟', '20 min'));
    await see(page, say('以 1 小时计费', 'Billed as 1 h'));
    await shoot('walk-in-running', true);
    await tap(page, say('暂停', 'Pause'));
    await shoot('pause');
    await tap(page, say('暂停计时', 'Pause the meter'));
    await see(page, say('09:35 会自动继续', 'by themselves at 09:35'));
    await seePower(device, 'power_off');
    await shoot('paused');
    await server.moveClock(at('09:30'));
    await tap(page, say('继续计时', 'Resume'));
    await seePower(device, 'power_on');

    await server.moveClock(at('09:55'));
    await see(page, say('预付快用完了', 'Your prepayment is running out'));
    await see(page, say('45 分钟', '45 min'));
    await shoot('running-out');
    await tap(page, say('+2 小时 · ¥80 到 12:00', '+2 h · ¥80 to 12:00'));
    await tap(page, words.pay('¥80'));
    await see(page, say('已预付到 12:00', 'Prepaid until 12:00'));

    // 100 minutes less the pause of 10 are exactly three half hours.
    await server.moveClock(at('10:40'));
    const used = { [say('时长费 · 1 小时 30 分钟', 'Time · 1 h 30 min')]: '¥60.00', [words.total]: '¥60.00' };
    const bill = { ...used, [words.paidWithDeposit]: '¥170.00' };
    await seeAmounts(page, say('实时账单', 'Live bill'), {
      ...bill,
      [say('现在结束可退回', 'Back to you if you finish now')]: '¥110.00',
    });
    await tap(page, words.finish);
    await shoot('walk-in-finish');
    await tap(page, words.confirmFinish);
    await seeAmounts(page, words.receipt, { ...bill, [words.refunded]: '¥110.00' });
    await seePower(device, 'power_off');
    await shoot('walk-in-receipt', true);
    await server.run('check');
  });

  test(`a walk-in at a table starts on paying, and stops short of the next booking (${language})`, async (t) => {
    const { server, page, tableId, book, signIn, shoot } = await openTeaHouse(t, language);
    await book(await signInMember(server, OTHER_PHONE), at('10:30'), at('12:00'), { spaceId: tableId });
    await signIn();
    await page.goto(`/spaces/${tableId}`);
    await tap(page, walkIn);
    await see(page, say('可以用到 10:30', 'Available until 10:30'));
    await shoot('walk-in-short');
    await tap(page, prepay);
    await tap(page, words.pay('¥110'));
    await see(page, say('已开始', 'You have started'));
    await shoot('walk-in-table');

    await server.moveClock(at('10:25'));
    await see(page, say('无法续时', 'You cannot stay longer'));
    await shoot('no-extension');
    await server.moveClock(at('10:45'));
    await see(page, words.finished);
    await see(page, say('¥50 已原路退回', '¥50 has been refunded'));
    await server.run('check');
  });
}

test('a pause ends by itself when its allowance is used up', async (t) => {
  const { server, page, device, roomId, signIn } = await openTeaHouse(t, 'en');
  await signIn();
  await page.goto(`/spaces/${roomId}`);
  for (const button of [/^Walk in/, 'Prepay', 'Pay ¥130', 'Open door']) await tap(page, button);
  await seePower(device, 'power_on');
  await tap(page, 'Pause');
  await tap(page, 'Pause the meter');
  await seePower(device, 'power_off');

  await server.moveClock(at('09:22'));
  await page.getByText('7 min', { exact: true }).waitFor();
  await seePower(device, 'power_on');
  assert.equal(await page.getByRole('button', { name: 'Pause' }).count(), 0);
});

test('a pause that outlasts the prepayment promises no resuming', async (t) => {
  const { server, page, tableId, signIn } = await openTeaHouse(t, 'en');
  await signIn();
  await page.goto(`/spaces/${tableId}`);
  for (const button of [/^Walk in/, 'Prepay', 'Pay ¥130']) await tap(page, button);
  await see(page, 'You have started');
  await server.moveClock(at('10:50'));
  for (const button of ['Pause', 'Pause the meter']) await tap(page, button);
  await see(page, /^The meter and the power are off\.$/);
  await server.moveClock(at('11:05'));
  await see(page, WORDS.en.finished);
});

test('a dirty room is not offered for now where the shop says so', async (t) => {
  const { page, roomId, create, setHouseRules, shoot } = await openTeaHouse(t, 'en');
  await setHouseRules({ sell_dirty_now: false });
  await create('cleaning-tasks', { space_id: roomId, reason: '地面有水' });
  await page.goto(`/spaces/${roomId}`);
  await see(page, 'waiting to be cleaned');
  await see(page, '09:30 – 11:30');
  assert.equal(await page.getByRole('button', { name: 'Walk in' }).count(), 0);
  await shoot('dirty');
});

test('a shop that takes bookings only does not offer walking in', async (t) => {
  const { page, roomId, setHouseRules } = await openTeaHouse(t, 'en');
  await setHouseRules({ walk_ins: false });
  await page.goto(`/spaces/${roomId}`);
  await see(page, '09:00–11:00');
  assert.equal(await page.getByRole('button', { name: 'Walk in' }).count(), 0);
});
