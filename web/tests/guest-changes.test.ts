import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LANGUAGES } from './support/browser';
import { see, seeAmounts, seeGone, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { at, CHANNEL, openTeaHouse, OTHER_PHONE, seePower, signInMember } from './support/teaHouse';

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];
  const bill = say('费用明细', 'Bill');
  const heldDeposit = { [say('押金（结束后退回）', 'Deposit (refundable)')]: '¥50.00' };

  test(`an extension is held until it is paid, and replaces overtime (${language})`, async (t) => {
    const { server, page, device, showBooking, shoot } = await openTeaHouse(t, language);
    const oneMoreHour = say('+1 小时 · ¥40 到 11:00', '+1 h · ¥40 to 11:00');
    const pending = say('续时到 11:00', 'Stay until 11:00');
    await showBooking('09:00', '10:00');
    await tap(page, words.open);
    await see(page, words.opened);
    await tap(page, say('续时', 'Extend'));
    await see(page, '¥120');
    await shoot('extend');
    await tap(page, oneMoreHour);
    await see(page, pending);
    await see(page, words.pay('¥40'));
    await seeAmounts(page, bill, {
      [words.time(1)]: '¥40.00',
      [words.total]: '¥40.00',
      ...heldDeposit,
      [words.paidWithDeposit]: '¥90.00',
    });
    await shoot('extension-held', true);
    await server.moveClock(at('09:06'));
    await seeGone(page, pending);
    await see(page, '09:00 – 10:00');

    await server.moveClock(at('10:20'));
    await see(page, words.overtime(20));
    await see(page, '¥120');
    await shoot('overtime-extend', true);
    await tap(page, oneMoreHour);
    await tap(page, words.pay('¥40'));
    await see(page, '09:00 – 11:00');
    await seeAmounts(page, bill, {
      [words.time(1)]: '¥40.00',
      [say('续时费 · 1 小时', 'Extra time · 1 h')]: '¥40.00',
      [words.total]: '¥80.00',
      ...heldDeposit,
      [words.paidWithDeposit]: '¥130.00',
    });
    await seePower(device, 'power_on');
    await server.run('check');
  });

  test(`a booking moves to another room and time, with the difference paid or returned (${language})`, async (t) => {
    const { server, page, device, addRoom, showBooking, shoot } = await openTeaHouse(t, language);
    const other = await addRoom('望山阁');
    const [change, confirm] = [say('改时间/换房', 'Change'), say('确认修改', 'Confirm change')];
    await showBooking('14:00', '16:00');
    await tap(page, change);
    await tap(page, /^望山阁/);
    await tap(page, '18:00');
    await see(page, say('¥40 需补差价', '¥40 more to pay'));
    await shoot('change', true);
    await tap(page, confirm);
    await see(page, words.pay('¥40'));
    await see(page, '14:00 – 16:00');
    await shoot('change-held');
    await tap(page, words.pay('¥40'));
    await page.getByRole('heading', { name: '望山阁', exact: true }).waitFor();

    await tap(page, change);
    await tap(page, words.oneHour);
    await see(page, say('¥60 退回给您', '¥60 back to you'));
    await tap(page, confirm);
    await seeAmounts(page, bill, {
      [words.time(1)]: '¥60.00',
      [words.total]: '¥60.00',
      ...heldDeposit,
      [words.paidWithDeposit]: '¥170.00',
      [words.refunded]: '¥60.00',
    });
    await shoot('changed', true);

    await server.moveClock(at('18:00'));
    await tap(page, words.open);
    await seePower(other.device, 'power_on');
    assert.deepEqual([device.actionsOn(CHANNEL.door), other.device.actionsOn(CHANNEL.door)], [[], ['open']]);
    await server.run('check');
  });
}

test('a change that is refused or given up leaves the booking as it was', async (t) => {
  const { server, page, book, showBooking, shoot } = await openTeaHouse(t, 'en');
  const orderId = await showBooking('14:00', '16:00');
  await tap(page, 'Change');
  await tap(page, '20:00');
  await see(page, '¥40 more to pay');
  await book(await signInMember(server, OTHER_PHONE), at('20:00'), at('21:00'));
  await tap(page, 'Confirm change');
  await see(page, 'We could not change that');
  await shoot('change-refused');
  await tap(page, WORDS.en.goBack);

  await tap(page, '17:00');
  await see(page, '¥20 more to pay');
  await tap(page, 'Confirm change');
  await tap(page, 'Never mind');
  await seeGone(page, '17:00 – 19:00');
  await see(page, '14:00 – 16:00');
  await book(await signInMember(server, OTHER_PHONE), at('17:00'), at('19:00'));

  await server.moveClock(at('14:00'));
  await page.goto(`/orders/${orderId}/change`);
  await see(page, 'This order cannot be changed');
  await shoot('change-too-late');
  await server.run('check');
});
