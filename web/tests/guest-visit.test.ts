import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LANGUAGES, screenshot } from './support/browser';
import { eventually } from './support/eventually';
import { see, seeAmounts, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { at, CHANNEL, GUEST_PHONE, openTeaHouse, seePower, SHOP_PHONE } from './support/teaHouse';

for (const language of LANGUAGES) {
  const words = WORDS[language];

  test(`a new guest books, pays, opens the door, overstays and finishes (${language})`, async (t) => {
    const { server, page, device, shoot } = await openTeaHouse(t, language);

    await page.goto('/');
    await see(page, '半山茶舍');
    await shoot('shops');
    await page.getByRole('link', { name: '半山茶舍' }).click();
    await see(page, words.freeNow);
    await shoot('shop');
    await page.getByRole('link', { name: '听雨轩' }).click();

    await tap(page, '10:00');
    await tap(page, words.oneHour);
    await page.getByRole('switch', { name: '西湖龙井' }).click();
    const lines = { [words.time(1)]: '¥40.00', 西湖龙井: '¥10.00' };
    await seeAmounts(page, words.quote, { ...lines, [words.deposit]: '¥50.00', [words.toPay]: '¥100.00' });

    await tap(page, words.book);
    await page.getByLabel(words.phone, { exact: true }).fill(GUEST_PHONE);
    await tap(page, words.sendCode);
    await tap(page, words.fillCode);
    await shoot('sign-in');
    await tap(page, words.signIn);

    await see(page, words.held);
    await see(page, '10:00 – 11:00');
    await shoot('pay');
    await tap(page, words.pay('¥100'));
    await see(page, words.tooEarly);
    assert.ok(await page.getByRole('button', { name: words.open, exact: true }).isDisabled());
    await shoot('too-early', true);

    await server.moveClock(at('10:00'));
    await tap(page, words.openStreet);
    await see(page, words.streetOpened);
    assert.deepEqual(device.actionsOn(CHANNEL.streetDoor), ['open']);
    await tap(page, words.open);
    await see(page, words.opened);
    assert.deepEqual(device.actionsOn(CHANNEL.door), ['open']);
    await seePower(device, 'power_on');
    await shoot('opened');

    await server.moveClock(at('10:55'));
    await see(page, words.endingSoon);
    await server.moveClock(at('11:12'));
    await see(page, words.pastTime);
    await page.getByText('¥62', { exact: true }).waitFor();
    await shoot('overtime');

    await tap(page, words.finish);
    await see(page, '¥38.00');
    await shoot('finish');
    await tap(page, words.confirmFinish);
    await see(page, words.finished);
    await seeAmounts(page, words.receipt, {
      ...lines,
      [words.overtime(12)]: '¥12.00',
      [words.total]: '¥62.00',
      [words.paidWithDeposit]: '¥100.00',
      [words.refunded]: '¥38.00',
    });
    await see(page, SHOP_PHONE);
    await seePower(device, 'power_off');
    await shoot('receipt', true);

    await page.goto('/orders');
    await see(page, words.completed);
    await shoot('orders');
    await page.goto('/me');
    await tap(page, words.signOut);
    await page.getByRole('button', { name: words.signIn, exact: true }).waitFor();
    await page.goto('/orders');
    await see(page, words.signInPrompt);
    await shoot('signed-out');
    await server.run('check');
  });

  test(`a guest whose lock never answers gets everything back (${language})`, async (t) => {
    const { server, page, device, book, signIn } = await openTeaHouse(t, language);
    const orderId = await book(await signIn(), at('09:00'), at('11:00'));
    device.answers = false;
    // Past the minutes in which any cancellation is free.
    await server.moveClock(at('09:10'));

    await page.goto(`/orders/${orderId}`);
    await tap(page, words.open);
    await see(page, words.opening);
    await eventually(() => assert.deepEqual(device.actionsOn(CHANNEL.door), ['open']));
    await screenshot(page, `guest-opening-${language}`);
    await server.moveClock(at('09:11'));

    await see(page, words.notOpened);
    assert.ok(await page.getByRole('button', { name: words.tryAgain }).isEnabled());
    const call = page.getByRole('link', { name: `${words.call} ${SHOP_PHONE}` });
    assert.equal(await call.getAttribute('href'), 'tel:057188001234');
    await screenshot(page, `guest-locked-out-${language}`);

    await tap(page, words.fullRefund);
    await tap(page, words.confirmRefund);
    await see(page, words.cancelled);
    await seeAmounts(page, words.receipt, {
      [words.total]: '¥0.00',
      [words.paidWithDeposit]: '¥130.00',
      [words.refunded]: '¥130.00',
    });
    await screenshot(page, `guest-refunded-${language}`);
    await server.run('check');
  });

  test(`a guest who was locked out can still take the refund once the booking is over (${language})`, async (t) => {
    const { server, page, device, book, signIn } = await openTeaHouse(t, language);
    await page.goto(`/orders/${await book(await signIn(), at('09:00'), at('11:00'))}`);
    device.answers = false;
    await tap(page, words.open);
    await see(page, words.opening);
    await eventually(() => assert.deepEqual(device.actionsOn(CHANNEL.door), ['open']));
    await server.moveClock(at('12:00'));

    await see(page, words.receipt);
    await see(page, words.notOpened);
    await screenshot(page, `guest-locked-out-over-${language}`);
    await tap(page, words.fullRefund);
    await tap(page, words.confirmRefund);
    await seeAmounts(page, words.receipt, {
      [words.total]: '¥0.00',
      [words.paidWithDeposit]: '¥130.00',
      [words.refunded]: '¥130.00',
    });
  });

  test(`overtime beyond the deposit is paid on the way to the next booking (${language})`, async (t) => {
    const { server, page, roomId, book, signIn } = await openTeaHouse(t, language);
    await page.goto(`/orders/${await book(await signIn(), at('09:00'), at('10:00'))}`);
    await tap(page, words.open);
    await see(page, words.opened);
    await server.moveClock(at('11:10'));
    await see(page, words.pastTime);
    await tap(page, words.finish);
    await tap(page, words.confirmFinish);
    await see(page, words.owing);
    await see(page, words.pay('¥20'));
    await screenshot(page, `guest-owing-${language}`);

    await page.goto(`/spaces/${roomId}`);
    await tap(page, '14:00');
    await tap(page, words.book);
    await see(page, words.settleFirst);
    await see(page, words.pay('¥20'));
    await screenshot(page, `guest-debt-${language}`);
    await tap(page, words.pay('¥20'));
    await see(page, words.held);
    await see(page, '14:00 – 16:00');
    await server.run('check');
  });
}

test('without push, the visit keeps up by polling', async (t) => {
  const { server, page, book, signIn } = await openTeaHouse(t, 'en');
  await page.routeWebSocket(/\/ws/, (socket) => socket.close());
  await page.goto(`/orders/${await book(await signIn(), at('09:00'), at('10:00'))}`);
  await tap(page, WORDS.en.open);
  await see(page, WORDS.en.opened);
  await server.moveClock(at('10:20'));
  await see(page, WORDS.en.overtime(20));
});

test('a table without a lock is started, and a shortfall is paid on the spot', async (t) => {
  const { server, page, tableId, book, signIn } = await openTeaHouse(t, 'en');
  await page.goto(`/orders/${await book(await signIn(), at('09:00'), at('10:00'), { spaceId: tableId })}`);
  await tap(page, 'Start');
  await see(page, 'You have started');
  await screenshot(page, 'guest-table-en');
  await server.moveClock(at('11:10'));
  await see(page, WORDS.en.pastTime);
  await tap(page, WORDS.en.finish);
  await tap(page, WORDS.en.confirmFinish);
  await tap(page, WORDS.en.pay('¥20'));
  await see(page, 'Everything is paid');
  await server.run('check');
});
