// From the link that the first start prints to a shop that takes a booking, without the command line.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { book, choose, field, fill, follow, goTo, OWNER, panel, press, see, setupLink } from './adminSupport';
import { openPage, screenshot } from './support/browser';
import { connectDevice } from './support/device';
import { startServer } from './support/server';

const shoot = (page: Page, name: string) => screenshot(page, `admin-first-${name}`);

async function createAccount(page: Page, link: string): Promise<void> {
  await page.goto('/admin');
  await see(page, 'There is no owner yet');
  await shoot(page, 'no-owner');

  await page.goto(link);
  const { name, username, password } = OWNER;
  await fill(page, { 'Your name': name, 'User name': username, Password: password, 'Type it again': 'something else' });
  await press(page, 'Save and open the console');
  await see(field(page, 'Type it again'), 'The two passwords differ');
  await shoot(page, 'setup');
  await fill(page, { 'Type it again': password });
  await press(page, 'Save and open the console');
  await see(page, 'Open your shop in five steps');
  await see(page.getByRole('navigation'), 'Sandbox');
  await shoot(page, 'checklist');
}

async function createShop(page: Page): Promise<void> {
  await follow(page, 'Add a shop');
  await press(page, 'Save');
  await see(field(page, 'Name'), 'This is required');
  await fill(page, { Name: 'Riverside Tea House', Phone: '0571 8800 1234', Address: '18 Wensan Road, Hangzhou' });
  await press(page, 'Add hours');
  await fill(page, { From: '08:00', To: '02:00' });
  await see(field(page, 'To'), 'The next day');
  await shoot(page, 'shop');
  await press(page, 'Save');
}

async function createPlan(page: Page): Promise<void> {
  await follow(page, 'Add a rate plan');
  const preview = panel(page, 'Try a booking');
  await fill(page, { Name: 'Standard room', 'Price per hour': '40' });
  await see(preview, '¥120.00');

  await press(page, 'Add a rate');
  await fill(panel(page, 'Time-of-day rates'), { From: '16:00', 'Price per hour at these times': '60.5' });
  await see(preview, '¥140.50');
  assert.match(await preview.innerText(), /14:00–16:00\s+Standard rate ¥40\/h\s+16:00–17:00\s+Time-of-day rate ¥60.50/);

  const warning = page.getByText('Guests who forget to finish will be billed');
  assert.equal(await field(page, 'Overtime per minute').locator('input').inputValue(), '');
  assert.equal(await warning.count(), 0);
  await fill(page, { 'Overtime per minute': '1.5' });
  await warning.scrollIntoViewIfNeeded();
  await see(page, 'keeps paying ¥90 an hour');
  await shoot(page, 'plan');
  await press(page, 'Save');
}

async function createSpace(page: Page): Promise<void> {
  await follow(page, 'Add a space');
  await fill(page, { Name: 'Bamboo Room', 'Cleaning time': '999' });
  await press(page, 'Save');
  // Only the server knows this limit.
  await field(page, 'Cleaning time').getByRole('alert').waitFor();
  await shoot(page, 'space');
  await fill(page, { 'Cleaning time': '15' });
  await press(page, 'Save');
}

async function createDevice(page: Page): Promise<{ id: string; secret: string }> {
  await follow(page, 'Add a device');
  await page.getByRole('radio', { name: 'Wuren controller or bridge' }).check();
  await fill(page, { Name: 'Hall controller', 'Offline when silent for': '600' });
  await press(page, 'Add an output');
  await choose(page, field(page, 'Serves'), 'Bamboo Room');
  await press(page, 'Add an output');
  await shoot(page, 'device');
  await press(page, 'Save');

  const setting = (name: string) => page.locator(`dt:text-is("${name}") + dd code`).innerText();
  return { id: await setting('Client ID'), secret: await setting('Password') };
}

test('an owner opens a shop and follows its first booking', async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, server, { screen: 'desk', language: 'en' });
  await createAccount(page, await setupLink(server));
  await createShop(page);
  await createPlan(page);
  await createSpace(page);

  const device = await connectDevice(t, server, await createDevice(page));
  await page.getByText('Online', { exact: true }).waitFor();
  await see(panel(page, 'Connection settings'), new URL(server.mqttUrl).port);
  await shoot(page, 'connection');
  await press(page, 'I have saved them');

  await press(page, 'Guest link');
  const guestLink = await page.getByRole('dialog').getByRole('link', { name: '/shops/' }).innerText();
  await shoot(page, 'guest-link');
  await page.context().grantPermissions(['clipboard-read']);
  await press(page, 'Copy link');
  await see(page, 'Copied');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), guestLink);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download QR code')]);
  assert.equal(download.suggestedFilename(), 'Riverside Tea House.png');
  await page.keyboard.press('Escape');
  await page.getByText('Open your shop in five steps').waitFor({ state: 'detached' });

  const spaces = await server.call<{ items: { id: string }[] }>('GET', `${new URL(guestLink).pathname}/spaces`);
  const booking = await book(server, spaces.items[0]?.id ?? '');
  const row = field(page, 'Bamboo Room');
  await row.getByRole('link', { name: '10:00–12:00 Awaiting payment' }).waitFor();
  await booking.pay();
  await row.getByRole('link', { name: '10:00–12:00 Booked' }).waitFor();

  await server.moveClock('2026-11-03T10:00:00+08:00');
  await booking.openDoor();
  await row.getByRole('img', { name: 'Power on' }).waitFor();
  await follow(row, '10:00–12:00 In use');
  await see(page, `Order ${booking.number}`);
  for (const step of ['Booking made', 'Payment received · ¥80.00', 'The door opened']) {
    await see(panel(page, 'Journal'), step);
  }
  await shoot(page, 'order');

  device.answers = false;
  await booking.openDoor();
  for (const time of ['10:00:05', '10:00:10', '10:00:15', '10:01:00'])
    await server.moveClock(`2026-11-03T${time}+08:00`);
  await page
    .getByRole('navigation')
    .getByRole('link', { name: /Alerts 1/ })
    .waitFor();
  await goTo(page, 'Alerts');
  await see(page, 'A guest could not open the door');
  await see(page, 'Riverside Tea House · Bamboo Room');
  await shoot(page, 'alert');
  await press(page, 'Mark as resolved');
  await see(page, 'All is well');
  await page.getByRole('navigation').getByRole('link', { name: 'Alerts', exact: true }).waitFor();
  await page.getByText('Resolved', { exact: true }).click();
  await see(page, 'A guest could not open the door');

  await server.run('check');
});
