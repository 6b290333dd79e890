// Accounts for the people who work in the shops.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import {
  cellsOf,
  choose,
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
import { authenticatorCode, STEP_MS } from './authenticator';
import { openPage } from './support/browser';
import { eventually } from './support/eventually';

const MANAGER = { username: 'zhoumin', password: 'osmanthus in autumn' };

test('a manager gets one shop, is logged, and is signed out when retired', async (t) => {
  const { server, page, create, planId } = await openConsole(t);
  const otherShop = await create('shops', { name: 'Hilltop', timezone: 'Asia/Shanghai' });
  await create('spaces', { name: 'Pine Room', kind: 'tea', capacity: 4, shop_id: otherShop, rate_plan_id: planId });

  await page.goto('/admin/staff');
  await follow(page, 'Add a staff member');
  await fill(page, { Name: 'Zhou Min', 'User name': OWNER.username, Password: MANAGER.password });
  await choose(page, field(page, 'Shops'), 'Hilltop');
  await press(page, 'Save');
  await field(page, 'User name').getByRole('alert').waitFor();
  await shoot(page, 'staff-new');
  await fill(page, { 'User name': MANAGER.username });
  await press(page, 'Save');
  assert.deepEqual((await cellsOf(page))[1], ['Zhou Min', 'zhoumin', 'Manager', 'Hilltop', '—']);

  const manager = await openPage(t, server, { screen: 'desk', language: 'en' });
  await manager.goto('/admin/spaces');
  await signIn(manager, MANAGER);
  assert.deepEqual(
    (await cellsOf(manager)).map(([name]) => name),
    ['Pine Room'],
  );
  await follow(manager, 'Pine Room');
  await fill(manager, { Name: 'Cedar Room' });
  await press(manager, 'Save');
  await see(manager, 'Saved');

  await page.goto('/admin/staff/log');
  await see(page, 'Added a staff account');
  await shoot(page, 'staff-log');
  await choose(page, page.getByLabel('Staff', { exact: true }), 'Zhou Min');
  await eventually(async () =>
    assert.deepEqual(
      (await cellsOf(page)).map((row) => row.slice(1, 4)),
      [
        ['Zhou Min', 'Edited a space', 'Cedar Room'],
        ['Zhou Min', 'Signed in', ''],
      ],
    ),
  );

  await follow(page, 'Accounts');
  await follow(page, 'Zhou Min');
  await press(page, 'Retire');
  await shoot(page, 'staff-retire');
  await press(page.getByRole('dialog'), 'Retire');
  await see(page, 'Reinstate');
  await manager.reload();
  await see(manager, 'Sign in to the console');
});

test('with two-step sign-in, the password alone is not enough', async (t) => {
  const { page } = await openConsole(t);
  const dialog = page.getByRole('dialog');
  const twoStep = panel(page, 'Two-step sign-in');

  await goTo(page, 'Account');
  await press(twoStep, 'Turn on');
  await fill(dialog, { Password: 'not my password' });
  await press(dialog, 'Next');
  await field(dialog, 'Password').getByRole('alert').waitFor();
  await fill(dialog, { Password: OWNER.password });
  await press(dialog, 'Next');
  const key = await dialog.locator('code').innerText();
  await fill(dialog, { 'Six-digit code': authenticatorCode(key, 0) });
  await press(dialog, 'Turn on');
  await field(dialog, 'Six-digit code').getByRole('alert').waitFor();
  await shoot(page, 'two-step');
  await fill(dialog, { 'Six-digit code': authenticatorCode(key) });
  await press(dialog, 'Turn on');
  await see(twoStep, 'Turn off');

  await press(page, 'Sign out');
  await signIn(page, OWNER);
  // A code works once. The server also takes the next one, for a phone whose clock is ahead.
  await fill(page, { 'Six-digit code': authenticatorCode(key, Date.now() + STEP_MS) });
  await shoot(page, 'two-step-sign-in');
  await press(page, 'Sign in');

  await goTo(page, 'Account');
  await press(twoStep, 'Turn off');
  await fill(dialog, { Password: OWNER.password });
  await press(dialog, 'Turn off');
  await see(twoStep, 'Turn on');
});

test('a manager’s links and QR cards hold the public address', async (t) => {
  const { server, page: owner, token, create, shopId, spaceId } = await openConsole(t);
  await create('staff', { ...MANAGER, name: 'Zhou Min', role: 'manager', shop_ids: [shopId] });
  const manager = await openPage(t, server, { screen: 'desk', language: 'en' });
  async function printedCode(page: Page): Promise<string> {
    await page.goto('/admin/shops/qr-cards');
    return page.getByRole('article', { name: 'Bamboo Room' }).getByRole('img').first().innerHTML();
  }
  await manager.goto('/admin');
  await signIn(manager, MANAGER);
  await see(manager, 'Bamboo Room');
  const localCode = await printedCode(manager);
  await see(manager, 'Ask the owner to enter the public address');

  const body = { public_url: 'https://tea.example', verification_files: [] };
  await server.call('PUT', '/admin/settings/brand', { token, body });
  const publicCode = await printedCode(manager);
  assert.notEqual(publicCode, localCode);
  assert.equal(publicCode, await printedCode(owner));
  assert.equal(await manager.getByText('works only on this computer').count(), 0);
  await goTo(manager, 'Spaces');
  await press(manager, 'Guest link');
  await see(manager, `https://tea.example/spaces/${spaceId}`);
});
