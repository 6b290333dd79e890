// The rest of setting up, once a shop has its first space. Each step checks what a guest or the server then has.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import {
  book,
  cellsOf,
  choose,
  field,
  fill,
  follow,
  goTo,
  GUEST_PHONE,
  openConsole,
  pickFile,
  press,
  see,
  shoot,
} from './adminSupport';
import { eventually } from './support/eventually';
import { signInMember } from './support/teaHouse';

type Console = Awaited<ReturnType<typeof openConsole>>;

async function changeSettings({ server, page, token, spaceId }: Console): Promise<void> {
  await goTo(page, 'Settings');
  await fill(page, { 'Time to pay': '12', 'Late cancellation fee': '101' });
  await press(page, 'Save');
  await field(page, 'Late cancellation fee').getByRole('alert').waitFor();
  await shoot(page, 'settings');
  await page.getByRole('button', { name: 'Use the default' }).last().click();
  await press(page, 'Save');
  await see(page, 'Saved');

  const { id } = await book(server, spaceId);
  const order = await server.call<Schemas['Order']>('GET', `/admin/orders/${id}`, { token });
  assert.equal(Date.parse(order.expires_at ?? ''), Date.parse('2026-11-03T09:12:00+08:00'));
}

async function pauseAndResumeJobs({ server, page }: Console): Promise<void> {
  await goTo(page, 'Jobs');
  await see(page, 'Nothing has failed');
  assert.equal(await page.getByText('Other work').count(), 0, 'A kind of job has no wording.');
  const timers = page.getByRole('row').filter({ hasText: 'Booking timers' });
  const waiting = (count: string) => timers.getByRole('cell').nth(1).getByText(count, { exact: true }).waitFor();
  await press(timers, 'Pause');
  await shoot(page, 'jobs-pause');
  await press(page.getByRole('dialog'), 'Pause');
  await see(timers, 'Paused');
  // The unpaid booking is now due to expire.
  await server.moveClock('2026-11-03T09:15:00+08:00');
  await waiting('1');
  await shoot(page, 'jobs');
  await press(timers, 'Resume');
  await waiting('0');
}

async function setHouseRules({ page }: Console): Promise<void> {
  await goTo(page, 'Shops');
  await follow(page, 'Riverside');
  await follow(page, 'House rules');
  await page.getByRole('switch', { name: 'Take walk-ins' }).click();
  await fill(page, { 'Pay for each cleaning': '8.5', 'Wi-Fi password': 'longjing2026' });
  await press(page, 'Save');
  await see(field(page, 'Network name'), 'This is required');
  await fill(page, { 'Network name': 'Riverside' });
  await press(page, 'Save');
  await see(page, 'Saved');
  await shoot(page, 'house-rules');
}

async function addPhotos({ server, page, shopId }: Console): Promise<void> {
  await goTo(page, 'Spaces');
  await follow(page, 'Bamboo Room');
  await pickFile(page, 'menu.jpg', 'not a photo');
  await see(page, '“menu.jpg” was not added');
  for (const number of [1, 2]) {
    await pickFile(page, 'room.jpg', await page.screenshot({ type: 'jpeg' }));
    await page.getByRole('img', { name: `Photo ${number}` }).waitFor();
  }
  const second = await page.getByRole('img', { name: 'Photo 2' }).getAttribute('src');
  await press(page, 'Make cover');
  await shoot(page, 'photos');
  await press(page, 'Save');
  await page.waitForURL('**/admin/spaces');

  const spaces = await server.call<{ items: Schemas['Space'][] }>('GET', `/shops/${shopId}/spaces`);
  const photos = spaces.items[0]?.photos ?? [];
  assert.equal(photos.length, 2);
  assert.equal(second, `/api/v1/uploads/${photos[0]}?size=small`);
}

async function copyShop({ page }: Console): Promise<void> {
  await goTo(page, 'Shops');
  await press(page, 'Copy shop');
  await fill(page.getByRole('dialog'), { Name: 'Hilltop', Phone: '0571 8800 5678' });
  await shoot(page, 'copy-shop');
  await press(page.getByRole('dialog'), 'Copy shop');
  await follow(page, 'Hilltop');
  await follow(page, 'House rules');
  assert.equal(await page.getByRole('switch', { name: 'Take walk-ins' }).isChecked(), false);
  assert.equal(await field(page, 'Pay for each cleaning').locator('input').inputValue(), '8.5');
}

async function printCards({ page }: Console): Promise<void> {
  const printedPages = async () => (await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g)?.length;
  await goTo(page, 'Shops');
  await follow(page, 'Print QR cards');
  await choose(page, field(page, 'Shop'), 'Hilltop');
  await see(page.getByRole('article', { name: 'Bamboo Room' }), 'Need help? Call 0571 8800 5678');
  await see(page, 'Print 1 sheet');
  assert.equal(await printedPages(), 1);
  await page.getByRole('radio', { name: 'Poster' }).check();
  await see(page, 'Print 2 sheets');
  assert.equal(await printedPages(), 2);
  await shoot(page, 'qr-cards');
}

async function makeOffers({ server, page }: Console): Promise<void> {
  await goTo(page, 'Offers');
  await follow(page, 'Add a top-up offer');
  await fill(page, { 'The member pays': '200', Bonus: '50' });
  await shoot(page, 'topup-offer');
  await press(page, 'Save');
  assert.deepEqual(await cellsOf(page), [['Top up ¥200, get ¥50 more', '¥250', '20% off']]);

  await follow(page, 'Coupons');
  await follow(page, 'Add a coupon');
  await fill(page, { Name: 'Welcome', 'Amount taken off': '19.9', 'Minimum spend': '80', Code: 'HELLO' });
  await fill(page, { 'Last day': '2026-11-30', 'How many in all': '100' });
  await choose(page, field(page, 'Shops'), 'Riverside');
  await shoot(page, 'coupon-offer');
  await press(page, 'Save');
  await see(page, '0 / 100');
  const token = await signInMember(server, GUEST_PHONE);
  await server.call('POST', '/coupons', { token, body: { code: 'HELLO' } });
  await page.reload();
  assert.deepEqual(await cellsOf(page), [
    ['Welcome', '¥19.90 off On ¥80 or more', 'Riverside · until 30 Nov 2026', 'HELLO', '1 / 100'],
  ]);

  await follow(page, 'Hour cards');
  await follow(page, 'Add an hour card');
  await fill(page, { Name: 'Ten hours', 'Time on the card': '10', Price: '300', 'Once received, valid for': '90' });
  await see(page, 'That is ¥30 an hour');
  await shoot(page, 'card-offer');
  await press(page, 'Save');
  await follow(page, 'Ten hours');
  const onSale = async () => (await server.call<{ items: Schemas['CardOffer'][] }>('GET', '/card-offers')).items;
  assert.deepEqual(
    (await onSale()).map(({ minutes, price, valid_days }) => [minutes, price, valid_days]),
    [[600, 30000, 90]],
  );
  await press(page, 'Retire');
  await press(page.getByRole('dialog'), 'Retire');
  await eventually(async () => assert.deepEqual(await onSale(), []));
}

async function limitWallets({ server, page, token, shopId }: Console): Promise<void> {
  await goTo(page, 'Settings');
  await follow(page, 'Wallet');
  await choose(page, field(page, 'Shops that honour a balance'), 'Riverside');
  await press(page, 'Save');
  await eventually(async () => {
    const { values } = await server.call<Schemas['Section_WalletSettings']>('GET', '/admin/settings/wallet', { token });
    assert.deepEqual(values, { shop_ids: [shopId], daily_transfer_limit: 20_000 });
  });
}

test('an owner finishes setting up, and opens a second shop', async (t) => {
  const opened = await openConsole(t);
  const steps = [
    changeSettings,
    pauseAndResumeJobs,
    setHouseRules,
    addPhotos,
    copyShop,
    printCards,
    makeOffers,
    limitWallets,
  ];
  for (const step of steps) await step(opened);
  await opened.server.run('check');
});

test('a stale edit is refused, and then keeps what both people changed', async (t) => {
  const { server, page, token, shopId } = await openConsole(t);
  const path = `/admin/shops/${shopId}`;
  const saved = async () => {
    const { name, phone, address } = await server.call<Schemas['Shop']>('GET', path, { token });
    return { name, phone, address };
  };
  await goTo(page, 'Shops');
  await follow(page, 'Riverside');
  await fill(page, { Name: 'Riverside East', Phone: '0571 1111 1111' });

  const theirs = { name: 'Riverside', phone: '0571 2222 2222', address: '18 Wensan Road' };
  await server.call('PUT', path, { token, body: { ...theirs, timezone: 'Asia/Shanghai' } });
  await press(page, 'Save');
  await see(page, 'Their changes were brought in: Address');
  await shoot(page, 'stale-edit');
  assert.deepEqual(await saved(), theirs);

  await page.getByText('Use theirs').click();
  await press(page, 'Save');
  await page.waitForURL('**/admin/shops');
  assert.deepEqual(await saved(), { ...theirs, name: 'Riverside East' });
});
