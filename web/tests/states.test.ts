// Each app with nothing in it, with a server that is slow or gone, and with a chain of many shops.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import { GUEST_PHONE, openConsole, OWNER, press, see, setupLink } from './adminSupport';
import { navigate, openPage, screenshot, WAITING, type Language, type Screen } from './support/browser';
import { openDistrict } from './support/district';
import { eventually } from './support/eventually';
import { openLibrary } from './support/library';
import { startServer } from './support/server';
import { signInMember } from './support/teaHouse';

interface App {
  root: string;
  screen: Screen;
  language: Language;
  /** The pages that ask the server for what they show. */
  fetching: string[];
  /** The pages that are drawn from what the app already has. */
  others: string[];
}

const APPS: Record<string, App> = {
  admin: {
    root: '/admin',
    screen: 'desk',
    language: 'zh',
    fetching: [
      'orders',
      'requests',
      'cleaning',
      'approvals',
      'dashboard',
      'members',
      'finance',
      'titles',
      'loans',
      'sales',
      'pickups/all',
      'offers/vouchers',
      'services/deliveries',
      'settings/bookings',
      'backups',
      'jobs',
    ],
    others: ['', 'alerts', 'shops', 'rate-plans', 'spaces', 'devices', 'cabinets', 'goods', 'offers/topups', 'pickups'],
  },
  work: {
    root: '/work',
    screen: 'phone',
    language: 'en',
    fetching: ['orders', 'members', 'requests', 'approvals', 'cleaning', 'pay', 'sales'],
    others: ['', 'alerts', 'cabinets', 'goods', 'account'],
  },
  guest: {
    root: '',
    screen: 'phone',
    language: 'en',
    fetching: [
      '',
      'orders',
      'find',
      'wallet',
      'coupons',
      'cards',
      'waits',
      'goods',
      'books',
      'cabinets',
      'loans',
      'credit',
      'shared',
      'pickups',
    ],
    others: ['me'],
  },
};

const RETRY = /^(重试|Try again)$/;

async function openEmpty(t: TestContext, { root, screen, language }: App): Promise<Page> {
  const server = await startServer(t);
  const body = { ...OWNER, link_token: new URL(await setupLink(server)).hash.slice(1) };
  const { token: staff } = await server.call<{ token: string }>('POST', '/auth/owner', { body });
  const member = await signInMember(server, GUEST_PHONE);
  const page = await openPage(t, server, { screen, language });
  await page.addInitScript((tokens) => Object.assign(localStorage, tokens), {
    'wuren.staff-token': staff,
    'wuren.member-token': member,
  });
  await page.goto(`${root}/`);
  await page.getByRole('heading', { level: 1 }).waitFor();
  return page;
}

for (const [name, app] of Object.entries(APPS)) {
  test(`the ${name} app says when it is empty, waiting or cut off`, async (t) => {
    const page = await openEmpty(t, app);
    const visit = (path: string) => navigate(page, path);
    const shoot = (state: string, path: string) =>
      screenshot(page, `${state}-${name}-${path.replace('/', '-') || 'home'}`);
    const retry = page.getByRole('button', { name: RETRY }).first();

    for (const path of [...app.fetching, ...app.others]) {
      await visit(path);
      await page.waitForFunction((waiting) => !document.querySelector(waiting), WAITING);
      assert.equal(await retry.count(), 0, path);
      await shoot('empty', path);
    }

    let cutOff!: () => void;
    const slow = new Promise<void>((resolve) => (cutOff = resolve));
    await page.route('**/api/v1/**', (route) => slow.then(() => route.fulfill({ status: 503 })));
    const [first = '', ...rest] = app.fetching;
    await visit(first);
    await page.locator(WAITING).first().waitFor();
    await shoot('waiting', first);
    cutOff();
    await retry.waitFor();
    await shoot('failed', first);
    // None may pass a failure off as an empty list.
    for (const path of rest) {
      await visit(path);
      await retry.waitFor();
    }

    await visit(first);
    await retry.waitFor();
    await page.unrouteAll({ behavior: 'wait' });
    await retry.click();
    await retry.waitFor({ state: 'detached' });
  });
}

test('a collector’s pages say when they are empty, waiting or cut off', async (t) => {
  const { openPhone, shoot } = await openDistrict(t, 'zh');
  const page = await openPhone('collector');
  await page.goto('/work/collector/pickups');
  await see(page, '还没有接过单');
  await shoot(page, 'past-empty');

  let cutOff!: () => void;
  const slow = new Promise<void>((resolve) => (cutOff = resolve));
  await page.route('**/api/v1/collector/**', (route) => slow.then(() => route.abort()));
  await page.reload();
  await page.getByRole('heading', { name: '历史订单' }).waitFor();
  await page.locator(WAITING).waitFor();
  await shoot(page, 'past-waiting');
  cutOff();
  await page.getByRole('button', { name: RETRY }).waitFor();
  await shoot(page, 'past-failed');

  await navigate(page, 'collector');
  await see(page, '网络连接不上');
  await shoot(page, 'day-failed');
  assert.equal(await page.getByText('网络连接不上').count(), 1);
});

test('the home page owns up to books that did not load, and keeps its shops in view beside every line', async (t) => {
  const { server, ownerToken: token, shopId: shop_id } = await openLibrary(t);
  const page = await openPage(t, server, { screen: 'phone', language: 'en' });
  await page.route('**/api/v1/titles?*', (route) => route.abort());
  await page.goto('/');
  await see(page, 'Could not connect');
  await screenshot(page, 'failed-guest-covers');
  await page.unrouteAll();
  await press(page, 'Try again');
  await page.getByRole('link', { name: '三体' }).waitFor();

  const admin = (method: string, path: string, body: object) =>
    server.call<{ id: string }>(method, `/admin/${path}`, { token, body });
  const plan = await admin('POST', 'rate-plans', { name: 'Standard', hourly: 4000 });
  await admin('POST', 'spaces', { shop_id, rate_plan_id: plan.id, name: 'Desk', kind: 'study', capacity: 1 });
  const goods = await admin('POST', 'goods', { name: 'Water', price: 300 });
  await admin('POST', 'stocks', { shop_id, goods_id: goods.id, quantity: 20 });
  await admin('PUT', `shops/${shop_id}/pickup-terms`, {});
  await admin('POST', 'materials', { name: 'Paper', price_per_kg: 120 });
  await admin('POST', 'collectors', { shop_id, name: 'Wang', phone: '13700137000' });
  await page.reload();
  await see(page, 'Have recycling collected');
  const shop = await page.getByRole('link', { name: '文三路社区书屋' }).boundingBox();
  assert.ok(shop && shop.y + shop.height < 600, 'A small phone would have to scroll to the first shop.');
  await screenshot(page, 'guest-home-every-line');
});

test('a chain’s long list of devices is not read again every few seconds', async (t) => {
  const { page, create, shopId: shop_id } = await openConsole(t);
  await Promise.all(
    Array.from({ length: 201 }, (_, index) => create('devices', { shop_id, name: `Box ${index}`, driver: 'wuren' })),
  );
  await page.clock.install();
  await page.goto('/admin/devices');
  await see(page, 'Box');
  let reads = 0;
  page.on('request', (request) => request.url().endsWith('/admin/devices?limit=200') && reads++);
  for (let poll = 0; poll < 8; poll++) {
    await page.clock.runFor(5000);
    await page.evaluate(() => fetch('/api/v1/site').then(() => undefined));
  }
  // The socket's greeting makes the console read everything once more.
  assert.ok(reads <= 2, `It was read ${reads} times.`);
  const before = reads;
  await page.clock.runFor(30_000);
  await eventually(() => assert.ok(reads > before));
});

test('a chain’s shops come a few at a time', async (t) => {
  const { page, create } = await openConsole(t);
  for (let number = 2; number <= 32; number++)
    await create('shops', { name: `Branch ${number}`, timezone: 'Asia/Shanghai' });

  const timelines = new Set<string>();
  page.on('request', (request) => request.url().includes('/timeline') && timelines.add(request.url()));
  await page.reload();
  await page.getByRole('region', { name: 'Branch 10' }).getByText('Add a space').waitFor();
  assert.equal(timelines.size, 10);
  await press(page, 'Show more');
  await page.getByRole('region', { name: 'Branch 20' }).waitFor();

  await page.getByRole('group', { name: 'Shop', exact: true }).click();
  await page.keyboard.type('ch 31');
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Branch 31' }).waitFor();
  await screenshot(page, 'admin-chain');

  await page.goto('/');
  await see(page, 'Branch 32');
  assert.equal(await page.getByRole('heading', { level: 2 }).count(), 30);
  await press(page, 'Show more');
  await see(page, 'Riverside');
});
