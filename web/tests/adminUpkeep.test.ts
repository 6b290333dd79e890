// What an owner does once the shop is open.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  book,
  choose,
  field,
  fill,
  follow,
  goTo,
  openConsole,
  OWNER,
  panel,
  pickFile,
  press,
  see,
  setupLink,
  signIn,
} from './adminSupport';
import { screenshot } from './support/browser';

const PLAN_WITH_EVERYTHING = {
  name: 'Mahjong',
  hourly: 4050,
  per: 'person',
  unit_minutes: 15,
  minimum_minutes: 60,
  first: { minutes: 120, price: 6800 },
  bands: [{ days: ['restday', 'fri'], from: '18:00', to: '02:00', hourly: 6000 }],
  tiers: [{ after_minutes: 240, percent: 80 }],
  holiday_percent: 150,
  extras: [
    { code: 'tea', name: 'Tea', per_person: 1000 },
    { code: 'coach', name: 'Coach', hourly: 10000, optional: true },
  ],
  packages: [
    { code: 'night', name: 'All night', price: 12800, from: '23:00', to: '08:00' },
    { code: '4h', name: 'Four hours', price: 9900, minutes: 240, days: ['workday'] },
  ],
  overtime_per_minute: 100,
  grace_minutes: 5,
  deposit: 5000,
  early_finish: 'charge_used',
};

test('editing a rate plan shows the bookings first, and changes only what was edited', async (t) => {
  const { server, page, token, planId, spaceId } = await openConsole(t, PLAN_WITH_EVERYTHING);
  const readPlan = async () => ({
    ...(await server.call<object>('GET', `/admin/rate-plans/${planId}`, { token })),
    version: 0,
  });
  const before = await readPlan();
  await (await book(server, spaceId)).pay();

  await goTo(page, 'Rate plans');
  await follow(page, 'Mahjong');
  const preview = panel(page, 'Try a booking');
  await see(preview, 'With the package “Four hours”');
  await screenshot(page, 'admin-upkeep-plan', { fullPage: true });
  await choose(page, field(preview, 'Package'), 'Four hours');
  await see(preview, '¥119.00');

  await fill(page, { Deposit: '19.9' });
  await goTo(page, 'Orders');
  await press(page, 'Keep editing');
  await press(page, 'Save');
  await see(page.getByRole('dialog'), '138 0013 8000');
  await screenshot(page, 'admin-upkeep-affected');
  assert.deepEqual(await readPlan(), before);
  await press(page.getByRole('dialog'), 'Save');
  await see(page, 'deposit ¥19.90');
  assert.deepEqual(await readPlan(), { ...before, deposit: 1990 });
});

test('a space is retired and reinstated, and a rate plan in use is not', async (t) => {
  const { server, page, spaceId } = await openConsole(t);
  await (await book(server, spaceId)).pay();

  await goTo(page, 'Spaces');
  await follow(page, 'Bamboo Room');
  await press(page, 'Retire');
  await see(page.getByRole('dialog'), 'Today 10:00 – 12:00');
  await press(page.getByRole('dialog'), 'Retire');
  await press(page, 'Reinstate');
  await see(page, 'Back in service');

  await goTo(page, 'Rate plans');
  await follow(page, 'Standard');
  await press(page, 'Retire');
  await press(page.getByRole('dialog'), 'Retire');
  await see(page, 'Spaces still use this rate plan');
  assert.equal(await page.getByRole('button', { name: 'Reinstate' }).count(), 0);
});

test('orders are found by phone number and by state', async (t) => {
  const { server, page, spaceId } = await openConsole(t);
  const { number } = await book(server, spaceId);

  await goTo(page, 'Orders');
  await page.getByRole('textbox').fill('139 0000 0000');
  await see(page, 'No orders match');
  await page.getByRole('textbox').fill('138 0013 8000');
  await see(page, number);
  await choose(page, page.getByLabel('Status'), 'Completed');
  await see(page, 'No orders match');
});

test('a missing year is pointed out until it is imported, and single days can be edited', async (t) => {
  // Sixty days from the sandbox's first day is in 2027.
  const { server, page, token } = await openConsole(t);
  type Calendars = { items: [{ id: string; days: { date: string }[] }] };
  const [{ id, days }] = (await server.call<Calendars>('GET', '/admin/calendars', { token })).items;
  for (const { date } of days.filter((day) => day.date.startsWith('2027'))) {
    await server.call('DELETE', `/admin/calendars/${id}/days/${date}`, { token });
  }
  await page.reload();
  await follow(page, 'Add them');
  await see(page, '2027 has no holidays yet');
  await screenshot(page, 'admin-upkeep-missing-year');

  const upload = (text: string) => pickFile(page, '2027.json', text);
  await upload('not a calendar');
  await see(page, 'No holidays could be read from that file');
  await upload(
    JSON.stringify({ year: 2027, papers: [], days: [{ name: '元旦', date: '2027-01-01', isOffDay: true }] }),
  );
  await page.getByText('Guests can already book in 2027').waitFor({ state: 'detached' });

  await press(page, '9 Jan');
  await page.getByRole('dialog').getByText('Make-up workday').click();
  await fill(page, { Name: 'New Year' });
  await screenshot(page, 'admin-upkeep-day');
  await press(page, 'Save');
  await press(page, '9 Jan · New Year · Make-up workday');
  await page.getByRole('dialog').getByText('Ordinary day').click();
  await press(page, 'Save');
  await see(page, 'Make-up workday 0');

  await press(page, 'New calendar');
  await fill(page, { Name: 'Hong Kong' });
  await press(page, 'Save');
  await see(panel(page, 'Hong Kong'), 'No shop uses this calendar yet');
});

test('the owner revokes a token, changes the password and signs in again', async (t) => {
  const { server, page, token } = await openConsole(t);
  await goTo(page, 'Account');
  await press(page, 'Revoke');
  await press(page.getByRole('dialog'), 'Revoke');
  await see(page, 'Revoked');
  await assert.rejects(server.call('GET', '/admin/me', { token }), /401/);

  const password = 'oolong in the evening';
  await fill(page, { 'Current password': 'not my password', 'New password': password, 'Type it again': password });
  await press(page, 'Change password');
  await field(page, 'Current password').getByRole('alert').waitFor();
  await fill(page, { 'Current password': OWNER.password });
  await press(page, 'Change password');
  await see(page, 'Password changed');

  await press(page, 'Sign out');
  await see(page, 'Sign in to the console');
  await signIn(page, OWNER);
  await field(page, 'Password').getByRole('alert').waitFor();
  await signIn(page, { ...OWNER, password });
  await see(page, 'Bamboo Room');

  await page.goto(await setupLink(server));
  await fill(page, { 'Your name': 'Lin', 'User name': 'lin', Password: password, 'Type it again': password });
  await press(page, 'Save and open the console');
  await see(page, 'This link does not work');
});
