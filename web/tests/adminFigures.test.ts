// What a month earned: on the dashboard, under another plan, and in exported files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  book,
  download,
  field,
  fill,
  follow,
  goTo,
  openConsole,
  OWNER,
  panel,
  press,
  see,
  shoot,
  signIn,
} from './adminSupport';

test('last month’s one booking is charted, replayed and exported', async (t) => {
  const { server, page, spaceId } = await openConsole(t);
  const booking = await book(server, spaceId);
  await booking.pay();
  await server.moveClock('2026-11-03T12:00:00+08:00');
  await server.moveClock('2026-12-01T09:00:00+08:00');
  // A sign-in does not last that long.
  await page.reload();
  await signIn(page, OWNER);

  await goTo(page, 'Dashboard');
  await see(field(page, 'Revenue'), '¥80.00');
  await see(field(page, 'Guests'), '1 new · 0 returning');
  await see(page.getByRole('img', { name: 'Revenue by channel' }), 'Ordered online');
  await see(page.getByRole('img', { name: 'The busiest hours' }), 'Tue');
  await shoot(page, 'dashboard');
  await page.getByText('This month').click();
  await see(page, 'No revenue on these days');
  await see(field(page, 'Revenue'), '¥0.00');

  await goTo(page, 'Rate plans');
  await follow(page, 'Standard');
  await fill(page, { 'Price per hour': '50' });
  await press(page, 'Replay last month');
  await see(field(page, 'As they were priced'), '1 booking in November 2026');
  await see(field(page, 'Under this plan'), '¥100.00');
  await see(field(page, 'Difference'), '+¥20.00');
  await shoot(page, 'replay');
  await fill(page, { 'Price per hour': '40' });
  await see(page, 'Replay it again');

  await goTo(page, 'Export');
  const exported = (table: string, format: string) => download(page, panel(page, table), `Download ${format}`);
  assert.ok(!(await exported('Orders', 'CSV')).content.includes(booking.number));
  await page.getByText('Last month').click();
  await page.waitForURL(/from=2026-11-01/);
  const orders = await exported('Orders', 'CSV');
  assert.equal(orders.name, 'Orders 2026-11-01–2026-11-30.csv');
  assert.ok(orders.content.includes(booking.number));
  assert.match(String((await exported('Ledger', 'CSV')).content), /80\.00/);
  const members = await exported('Members', 'Excel');
  assert.equal(members.name, 'Members 2026-12-01.xlsx');
  assert.ok(members.content.includes('xl/workbook.xml'));
});
