// Goods and flash sales, from the console.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import type { Purchase } from '../src/shared/orders';
import { cellsOf, choose, field, fill, follow, goTo, panel, pickFile, press, see } from './adminSupport';
import { at, OTHER_PHONE, signInMember } from './support/teaHouse';
import { handOver, keepStock, openCounter, seeCounts, seeFigures, type Counter } from './workSalesDay';

test('a manager keeps the stock and hands over purchases at the desk', async (t) => {
  const counter = await openCounter(t, 'admin', 'manager', 'zh');
  await keepStock(counter);
  await handOver(counter);
  await goTo(counter.staff.page, '商品');
  await counter.staff.see('山核桃');
  assert.equal(await counter.staff.page.getByRole('link', { name: '添加商品' }).count(), 0);
  await counter.staff.shoot('goods');
  counter.staff.expectRefusals();
  await counter.server.run('check');
});

async function addGoodsBehindDoor({ staff }: Counter): Promise<void> {
  const { page } = staff;
  await goTo(page, 'Goods');
  await staff.see('No goods yet');
  await staff.shoot('goods-empty');
  await follow(page, 'Add goods');
  await fill(page, { Name: 'Pu’er cake', Price: '168', Category: 'Tea', 'How many are there': '4' });
  await pickFile(page, 'cake.jpg', await page.screenshot({ type: 'jpeg' }));
  await page.getByRole('img', { name: 'Photo' }).waitFor();
  await page.getByRole('radio', { name: 'Behind a door' }).check();
  await choose(page, field(page, 'Which door'), 'Locker');
  await staff.shoot('goods-editor');
  await press(page, 'Save');
  await see(page.getByRole('row', { name: 'Pu’er cake' }), 'Behind a door');
}

async function importGoods({ staff }: Counter): Promise<void> {
  const { page } = staff;
  await staff.visit('/imports?kind=goods');
  await staff.see('Low stock');
  await pickFile(page, 'goods.csv', 'Shop,Goods,Category,Price,Stock,Low stock\n半山茶舍,Melon seeds,Snacks,8.5,2,5');
  await staff.see('1 row ready to import');
  await staff.shoot('goods-import');
  await press(page, 'Import 1 row');
  await staff.see('Imported 1 row');
  await goTo(page, 'Goods');
  await staff.see('Melon seeds');
  assert.deepEqual(
    (await cellsOf(page)).map((cells) => cells.slice(0, 6)),
    [
      ['Pu’er cake Tea', '¥168', '4', '0', '0', 'Behind a door'],
      ['Melon seeds Running low Snacks', '¥8.50', '2', '0', '0', 'Open shelf'],
    ],
  );
  await staff.shoot('goods');
}

/** The locker is retired after a guest has paid, so the owner hands the cake over, and sells the rest that way. */
async function loseDoor({ house, staff, order, pay, post }: Counter, lockerId: string): Promise<void> {
  const { page } = staff;
  const { items } = await house.admin<{ items: Schemas['Goods'][] }>('GET', 'goods');
  const purchase = await pay(await order([{ goods_id: items[0]?.id ?? '' }]));
  await house.admin('POST', `devices/${lockerId}/retire`);
  await post(`/orders/${purchase.id}/open`, {});
  await staff.visit('/alerts');
  const alert = page.getByRole('article', { name: 'Goods have lost their door' });
  await alert.waitFor();
  await staff.shoot('goods-alerts');
  await follow(alert, `Order ${purchase.number}`);
  await staff.see('Did not open last time');
  await staff.press('Record a handover');
  await staff.submit();
  await staff.see('Handed over at');

  await goTo(page, 'Alerts');
  await follow(alert, 'See the stock');
  await staff.see('Its door is gone');
  await staff.press('Change');
  await page.getByRole('radio', { name: 'From staff' }).check();
  await staff.shoot('selling-form', false);
  await staff.submit();
  await see(panel(page, 'How it is sold'), 'From staff');
  await staff.shoot('stock');
}

async function sellElsewhere({ house, staff }: Counter): Promise<void> {
  const { page } = staff;
  await house.create('shops', { name: 'Riverside', timezone: 'Asia/Shanghai' });
  await page.reload();
  await staff.press('Sell in another shop');
  await fill(staff.form, { 'How many are there': '7' });
  await staff.shoot('start-selling-form', false);
  await staff.submit();
  await staff.form.waitFor({ state: 'hidden' });
  await staff.press('Take off the shelf');
  await staff.submit();
  await staff.button('Put back on the shelf').waitFor();

  await follow(page, 'Edit the goods');
  await fill(page, { Price: '188' });
  await press(page, 'Save');
  const rows = page.getByRole('row', { name: /Pu’er cake.*¥188/ });
  await see(rows.filter({ hasText: '半山茶舍' }), 'Off the shelf');
  await see(rows.filter({ hasText: 'Riverside' }), /^7$/);
  await staff.shoot('goods-two-shops');
}

test('an owner adds and imports goods, and deals with a door that is gone', async (t) => {
  const counter = await openCounter(t, 'admin', 'owner', 'en');
  const { house, staff, server } = counter;
  const outputs = [{ channel: 1, role: 'door', space_ids: [] }];
  const locker = await house.create('devices', { shop_id: house.shopId, name: 'Locker', driver: 'wuren', outputs });
  await counter.signIn();
  await addGoodsBehindDoor(counter);
  await importGoods(counter);
  await loseDoor(counter, locker.id);
  await sellElsewhere(counter);
  staff.expectRefusals();
  await server.run('check');
});

async function shortenTimeToPay({ staff }: Counter): Promise<void> {
  const { page } = staff;
  await goTo(page, 'Settings');
  await follow(page.getByRole('main'), 'Sales');
  await staff.see('Goods and flash sales');
  await fill(page, { 'Time to pay': '5' });
  await staff.shoot('sales-settings');
  await Promise.all([page.waitForResponse('**/admin/settings/sales'), press(page, 'Save')]);
}

/** Where members buy from the sale that the page shows. */
const purchasesPath = (page: Page) => `/sales/${page.url().split('/').at(-1)}/purchases`;

/** From 10:00 to 12:00 on the shop's clock, as the form suggests. */
async function createSale({ staff }: Counter): Promise<void> {
  const { page } = staff;
  await goTo(page, 'Flash sales');
  await follow(page, 'Create a flash sale');
  await choose(page, field(page, 'Which goods'), 'Longjing');
  await fill(page, { 'Sale price': '9.9', 'How many': '11' });
  await page.getByText('Advanced').click();
  await page.getByRole('radio', { name: 'In a queue' }).check();
  await press(page, 'Save');
  await see(field(page, 'How many'), 'The shop has only 10 of these goods to spare');
  staff.expectRefusals('422 /api/v1/admin/sales');
  await staff.shoot('sale-editor');
  await fill(page, { 'How many': '2' });
  await press(page, 'Save');
  await see(panel(page, 'The sale'), 'Today 10:00');
  await staff.see('Upcoming');
}

async function watchSale({ server, staff, buyer, post, pay }: Counter): Promise<void> {
  const { page } = staff;
  const path = purchasesPath(page);
  await server.moveClock(at('10:00'));
  await staff.see('On now');
  const { ticket } = await post<{ ticket: string }>(path, {});
  await post(path, {}, await signInMember(server, OTHER_PHONE));
  await assert.rejects(post(path, {}, await signInMember(server, '13700137000')), /sold_out/);
  await seeCounts(staff, 0, 2, 0);
  await seeFigures(staff, { Requests: 3, 'In the queue': 0 });
  const won = await server.call<{ order_id: string }>('GET', `/tickets/${ticket}`, { token: buyer });
  await pay({ id: won.order_id });
  await seeCounts(staff, 0, 1, 1);

  await staff.press('Change the stock');
  await staff.fill({ 'New total': '1' });
  await staff.submit();
  await see(staff.form, 'At least 2');
  await staff.fill({ 'New total': '6' });
  await staff.shoot('resize-form', false);
  await staff.submit();
  await seeCounts(staff, 4, 1, 1);
  await see(panel(page, 'Purchases'), 'To collect');
  await staff.shoot('sale');

  await server.moveClock(at('10:06'));
  await seeCounts(staff, 5, 0, 1);
  await staff.press('Stop the sale');
  await see(staff.form, 'The 5 not sold will go back');
  await staff.submit();
  await see(page, /^Stopped$/);
  assert.equal(await staff.button('Change the stock').count(), 0);
  await staff.shoot('sale-stopped');
  await follow(panel(page, 'The sale'), 'Longjing');
  await seeCounts(staff, 9, 0, 0);
}

/** A sale that needs no goods, and whose buyer has nothing to collect. */
async function sellHourCard({ house, staff, post, pay }: Counter): Promise<void> {
  const { page } = staff;
  await house.create('card-offers', { name: 'Ten hours', price: 30000, minutes: 600, valid_days: 90 });
  await staff.visit('/sales/new');
  await page.getByRole('radio', { name: 'An hour card' }).check();
  await choose(page, field(page, 'Which hour card'), 'Ten hours');
  await fill(page, { 'Sale price': '199', 'How many': '1', 'Start time': '10:00' });
  await see(field(page, 'Start time'), 'it starts on saving');
  await press(page, 'Save');
  await see(panel(page, 'The sale'), 'Into the account');
  await pay(await post<Purchase>(purchasesPath(page), {}));
  await see(page, /^Sold out$/);
  await see(panel(page, 'Purchases'), 'Fulfilled');
}

test('an owner creates a flash sale, watches it, adds to it and stops it', async (t) => {
  const counter = await openCounter(t, 'admin', 'owner', 'en');
  const { staff, server } = counter;
  const { page } = staff;
  await counter.shelve('Longjing', 6800, { quantity: 10, fulfilment: 'staff' });
  await counter.signIn();
  await shortenTimeToPay(counter);
  await createSale(counter);
  await watchSale(counter);
  await sellHourCard(counter);

  await goTo(page, 'Flash sales');
  await page.getByRole('row', { name: 'Longjing' }).waitFor();
  assert.deepEqual(
    (await cellsOf(page)).map((cells) => cells.slice(-2)),
    [
      ['1 / 1', 'Sold out'],
      ['1', 'Stopped'],
    ],
  );
  await staff.shoot('sales');
  await staff.visit('/staff/log');
  for (const action of ['Changed the sales settings', 'Changed a flash sale’s stock', 'Stopped a flash sale']) {
    await staff.see(action);
  }
  await goTo(page, 'Jobs');
  for (const job of ['Freeing unpaid goods', 'Closing flash sales']) await staff.see(job);
  staff.expectRefusals();
  await server.run('check');
});
