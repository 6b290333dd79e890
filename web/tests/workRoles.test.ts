// Who is offered what. A button that the server would refuse is a fault, and so is a page that asks for too much.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import { pickFile, signIn } from './adminSupport';
import { authenticatorCode, STEP_MS } from './authenticator';
import { openPage } from './support/browser';
import { eventually } from './support/eventually';
import { at, GUEST_PHONE, openTeaHouse, signInMember } from './support/teaHouse';
import { hire, worker, type Worker } from './workSupport';

/** Opens a page, waits for `text`, and compares the actions that it offers. */
async function expectActions(staff: Worker, path: string, text: string, actions: string[]): Promise<void> {
  await staff.visit(path);
  await staff.see(text);
  await eventually(async () => assert.deepEqual(await staff.page.locator('.buttons button').allInnerTexts(), actions));
  staff.expectRefusals();
}

test('finance is offered money and nothing else, and a cleaner only cleaning', async (t) => {
  const house = await openTeaHouse(t, 'en');
  const token = await signInMember(house.server, GUEST_PHONE);
  const orderId = await house.book(token, at('09:00'), at('11:00'));
  await house.server.call('POST', `/orders/${orderId}/report`, { token, body: { problem: 'dirty' } });
  await house.create('blocks', { space_id: house.roomId, start: at('15:00'), end: at('17:00'), reason: 'Painting' });
  await house.create('cleaning-tasks', { space_id: house.tableId, reason: 'Chalk everywhere' });
  const { member } = await house.admin<Schemas['StaffOrder']>('GET', `orders/${orderId}`);

  const phone = worker(house.page, 'work', 'en');
  const desk = worker(await openPage(t, house.server, { screen: 'desk', language: 'en' }), 'admin', 'en');
  const finance = await hire(house, 'finance');
  for (const staff of [phone, desk]) {
    await staff.signIn(finance);
    await expectActions(staff, staff === phone ? `/spaces/${house.roomId}` : '', 'Blocked time', []);
    assert.equal(await staff.page.getByRole('button', { name: /Book for|Actions for/ }).count(), 0);
    await expectActions(staff, `/orders/${orderId}`, 'Journal', ['Refund']);
    // A wallet works in every shop, and this account is limited to one.
    await expectActions(staff, `/members/${member.id}`, 'Joined', []);
    await expectActions(staff, '/alerts', 'not clean', []);
    await expectActions(staff, staff === phone ? '/pay' : '/cleaning', 'No task was finished', []);
  }

  const cleaner = worker(await openPage(t, house.server, { screen: 'phone', language: 'en' }), 'work', 'en');
  await cleaner.signIn(await hire(house, 'cleaner'));
  // The guest's report made a task too.
  await expectActions(cleaner, `/orders/${orderId}`, 'Chalk everywhere', ['Take this task', 'Take this task']);
  assert.deepEqual(await cleaner.page.getByRole('navigation').getByRole('link').allInnerTexts(), [
    'Cleaning',
    'Pay',
    'Account',
  ]);
});

test('a manager with a second step signs in with a code, and cannot accept their own cleaning', async (t) => {
  const house = await openTeaHouse(t, 'en');
  const { server, page } = house;
  const account = await hire(house, 'manager');
  const { token } = await server.call<{ token: string }>('POST', '/auth/staff-tokens', { body: account });
  const post = <T>(path: string, body: object) => server.call<T>('POST', `/admin/me/${path}`, { token, body });
  const { secret } = await post<Schemas['TotpSecret']>('totp', { password: account.password });
  await post('totp/confirm', { code: authenticatorCode(secret) });

  const staff = worker(page, 'work', 'en');
  await staff.visit(`/spaces/${house.tableId}`);
  await signIn(page, account);
  // A code works once, so this is the next one, with the space that the apps show in it.
  const code = authenticatorCode(secret, Date.now() + STEP_MS).replace(/^\d{3}/, '$& ');
  await page.getByRole('textbox', { name: 'Code' }).fill(code);
  await staff.shoot('sign-in-code');
  staff.expectRefusals('401 /api/v1/auth/staff-tokens');
  await staff.press('Sign in');

  await staff.press('Send a cleaner');
  await staff.complete('send-cleaner', {}, 'Chalk everywhere');
  await expectActions(staff, '/cleaning', 'Chalk everywhere', ['Take this task', 'No cleaning needed']);
  await staff.shoot('tasks-manager');
  await staff.press('Take this task');
  await staff.press('Start cleaning');
  await pickFile(page, 'table.jpg', await page.screenshot({ type: 'jpeg', scale: 'css' }));
  await staff.press('Finish');
  await staff.see('Everything is clean');
  await expectActions(staff, '/cleaning?view=submitted', '1 号台', ['Reject']);
});
