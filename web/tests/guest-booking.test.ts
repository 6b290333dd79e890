import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LANGUAGES, screenshot } from './support/browser';
import { eventually } from './support/eventually';
import { see, seeAmounts, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { at, GUEST_PHONE, openTeaHouse, OTHER_PHONE, SHOP_PHONE, signInMember } from './support/teaHouse';

for (const language of LANGUAGES) {
  const words = WORDS[language];

  test(`the door's QR code leads to a paid booking in three taps, and back to it (${language})`, async (t) => {
    const { page, roomId, signIn } = await openTeaHouse(t, language);
    await signIn();
    await page.goto(`/spaces/${roomId}`);
    await tap(page, words.oneHour);
    await tap(page, words.book);
    await tap(page, words.pay('¥90'));
    await see(page, words.open);
    await see(page, '09:00 – 10:00');

    await page.goto(`/spaces/${roomId}`);
    const shortcut = page.getByRole('link', { name: '09:00 – 10:00' });
    await shortcut.waitFor();
    await screenshot(page, `guest-scanned-again-${language}`);
    await shortcut.click();
    await tap(page, words.open);
    await see(page, words.opened);
  });

  test(`a quote explains its rates and offers the cheaper package (${language})`, async (t) => {
    const { server, page, roomId, book } = await openTeaHouse(t, language);
    await book(await signInMember(server, OTHER_PHONE), at('12:00'), at('14:00'));
    await page.goto(`/spaces/${roomId}`);
    await see(page, '09:00–11:00');
    await screenshot(page, `guest-space-${language}`);
    await tap(page, '16:00');
    await tap(page, words.oneHour.replace('1', '4'));
    await see(page, /16:00–18:00.*¥40/);
    await see(page, /18:00–20:00.*¥60/);
    await seeAmounts(page, words.quote, {
      [words.time(4)]: '¥200.00',
      [words.deposit]: '¥50.00',
      [words.toPay]: '¥250.00',
    });
    await page.getByRole('link', { name: SHOP_PHONE }).scrollIntoViewIfNeeded();
    await screenshot(page, `guest-quote-${language}`);

    await tap(page, words.usePackage);
    await seeAmounts(page, words.quote, { 四小时畅聊: '¥128.00', [words.deposit]: '¥50.00', [words.toPay]: '¥178.00' });
  });

  test(`cancelling late shows the fee first, and refunds the rest (${language})`, async (t) => {
    const { server, page, book, signIn } = await openTeaHouse(t, language);
    const orderId = await book(await signIn(), at('10:00'), at('12:00'));
    await server.moveClock(at('09:10'));
    await page.goto(`/orders/${orderId}`);
    await tap(page, words.cancel);
    await seeAmounts(page, words.cancelTitle, {
      [words.paid]: '¥130.00',
      [words.fee]: '¥40.00',
      [words.back]: '¥90.00',
    });
    await screenshot(page, `guest-cancel-${language}`);
    await tap(page, words.confirmCancel);
    await see(page, words.cancelled);
    await seeAmounts(page, words.receipt, {
      [words.fee]: '¥40.00',
      [words.total]: '¥40.00',
      [words.paidWithDeposit]: '¥130.00',
      [words.refunded]: '¥90.00',
    });
    await server.run('check');
  });

  test(`a guest who loses a time to someone else is told, and nothing else is booked (${language})`, async (t) => {
    const { server, page, roomId, book, signIn } = await openTeaHouse(t, language);
    await signIn();
    await page.goto(`/spaces/${roomId}`);
    await tap(page, '14:00');
    await book(await signInMember(server, OTHER_PHONE), at('14:00'), at('15:00'));
    await tap(page, words.book);
    await see(page, words.notBooked);
    await screenshot(page, `guest-taken-${language}`);
    await tap(page, words.goBack);
    await see(page, words.pickStart);
    await page.goto('/orders');
    await see(page, words.noOrders);
    await screenshot(page, `guest-no-orders-${language}`);
  });

  test(`a guest who cannot pay is told why, and the hold runs out (${language})`, async (t) => {
    const { server, page, book, signIn } = await openTeaHouse(t, language);
    // A real server lists no provider, but then nobody could sign in to see this.
    await page.route('**/payment-providers?*', (route) => route.fulfill({ json: { items: [], next: null } }));
    await page.goto(`/orders/${await book(await signIn(), at('14:00'), at('15:00'), { pay: false })}`);
    await see(page, words.noProvider);
    await screenshot(page, `guest-no-provider-${language}`);
    await server.moveClock(at('09:06'));
    await see(page, words.expired);
    await screenshot(page, `guest-expired-${language}`);
  });

  test(`error screens give the shop's phone number and a way on (${language})`, async (t) => {
    const { page, roomId } = await openTeaHouse(t, language);
    await page.goto(`/spaces/${roomId}`);
    await see(page, SHOP_PHONE);
    await page.goto('/spaces/torn-sticker');
    await see(page, words.notFound);
    await see(page, SHOP_PHONE);
    await screenshot(page, `guest-not-found-${language}`);

    await page.route('**/api/v1/spaces/*', (route) => route.abort());
    await page.goto(`/spaces/${roomId}`);
    await see(page, words.notLoaded);
    await see(page, SHOP_PHONE);
    await screenshot(page, `guest-offline-${language}`);
    await page.unrouteAll();
    await tap(page, words.retry);
    await see(page, '听雨轩');
  });
}

test('the day view leaves room for cleaning, crosses midnight and stops at closing time', async (t) => {
  const { server, page, roomId, book, signIn } = await openTeaHouse(t, 'en');
  await book(await signInMember(server, OTHER_PHONE), at('12:00'), at('14:00'));
  await signIn();
  await page.goto(`/spaces/${roomId}`);

  await tap(page, '11:00');
  await see(page, '11:00 – 11:45');
  const unavailable = await page.getByRole('group', { name: 'Start' }).locator(':disabled').allInnerTexts();
  assert.deepEqual(unavailable, ['11:30', '12:00', '12:30', '13:00', '13:30', '14:00']);

  await page.getByRole('button', { name: '4 Nov' }).first().click();
  await see(page, WORDS.en.pickStart);
  await tap(page, '00:30');
  await see(page, 'Tomorrow 00:30 – 02:00');

  await page.getByRole('button', { name: 'Today' }).click();
  await tap(page, '23:00');
  await tap(page, '3 h');
  await see(page, 'you can book up to 3 h');
  await tap(page, WORDS.en.book);
  await see(page, WORDS.en.held);
  await see(page, 'Today 23:00 – 02:00 next day');
});

test('a package that runs until a set time keeps its end when the start moves', async (t) => {
  const { page, roomId } = await openTeaHouse(t, 'en');
  await page.goto(`/spaces/${roomId}`);
  await page.getByRole('button', { name: '夜茶' }).click();
  await see(page, '21:00 – 01:00 next day');
  await tap(page, '22:30');
  await see(page, '22:30 – 01:00 next day');
  await seeAmounts(page, 'Price', { 夜茶: '¥158.00', Deposit: '¥50.00', 'To pay': '¥208.00' });

  await tap(page, '10:00');
  await tap(page, 'Remove package');
  await seeAmounts(page, 'Price', { 'Time · 2 h': '¥80.00', Deposit: '¥50.00', 'To pay': '¥130.00' });
});

test('a wrong code is refused and the right one still works', async (t) => {
  const { page } = await openTeaHouse(t, 'en');
  await page.goto('/me');
  await tap(page, 'Sign in');
  const sheet = page.getByRole('dialog');
  await sheet.getByLabel('Phone').fill(GUEST_PHONE);
  await tap(page, 'Send code');
  const code = await sheet.getByRole('status').locator('strong').innerText();
  await sheet.getByLabel('Code').fill(code === '000000' ? '111111' : '000000');
  await sheet.getByRole('button', { name: 'Sign in' }).click();
  await sheet.getByRole('alert').waitFor();
  await tap(page, 'Fill in');
  await sheet.getByRole('button', { name: 'Sign in' }).click();
  await see(page, '138 **** 8000');
});

test('older orders come a page at a time, and the chosen language lasts', async (t) => {
  const { page, book, signIn } = await openTeaHouse(t, 'en');
  const token = await signIn();
  for (let day = 4; day < 26; day++) {
    const date = String(day).padStart(2, '0');
    await book(token, at('10:00', date), at('11:00', date));
  }
  const seeOrders = (count: number) =>
    eventually(async () => assert.equal(await page.getByRole('article').count(), count));
  await page.goto('/orders');
  await seeOrders(20);
  await tap(page, 'Show more');
  await seeOrders(22);

  await tap(page, '中文');
  await page.reload();
  await see(page, '我的订单');
});
