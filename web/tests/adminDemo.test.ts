// Every page that each role can reach by a link, filled with the demo's shops.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import { press, signIn } from './adminSupport';
import { navigate, openPage, screenshot, WAITING, type Language, type Screen } from './support/browser';
import { startDemo, type Server } from './support/server';

const DEAD_END = /not open to your role|There is no such page|不能打开这个页面|找不到这个页面/;

const FOR_FINANCE = [
  '',
  'orders',
  'requests',
  'cleaning',
  'alerts',
  'dashboard',
  'members',
  'offers',
  'exports',
  'rate-plans',
  'account',
  'cabinets',
  'titles',
  'loans',
  'fulfilment',
  'goods',
  'sales',
  'pickups',
];
const FOR_MANAGERS = [...FOR_FINANCE, 'shops', 'spaces', 'devices', 'approvals'];
const FOR_OWNERS = [
  ...FOR_MANAGERS,
  'finance',
  'holidays',
  'staff',
  'settings',
  'services',
  'imports',
  'backups',
  'jobs',
];

async function inspect(page: Page, name: string): Promise<void> {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.waitForFunction((waiting) => !document.querySelector(waiting), WAITING);
  const text = await page.locator('body').innerText();
  assert.doesNotMatch(text, DEAD_END, name);
  await screenshot(page, `admin-demo-${name}`, { fullPage: !/(orders|members)$/.test(name) });
}

function linksIn(page: Page, selector: string): Promise<string[]> {
  return page
    .locator(`${selector} a[href^="/admin"]`)
    .evaluateAll((links: HTMLAnchorElement[]) => links.map((link) => link.pathname.replace(/^\/admin\/?/, '')));
}

/** Follows every link once, and one to each kind of record. None may lead to a refusal. */
async function followEveryLink(page: Page, prefix: string, sections: string[]): Promise<void> {
  const refused: string[] = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(`${response.status()} ${response.url()}`));
  await page.locator('main a[href^="/admin/orders/"]').first().waitFor();
  const navigation = await linksIn(page, 'nav');
  assert.deepEqual([...navigation].sort(), [...sections].sort());

  const nameOf = (path: string) => path.replace(/\w+_\w+/, 'one').replaceAll('/', '-') || 'timeline';
  // A map's loop also meets the entries that are added on the way.
  const pages = new Map(navigation.map((path) => [nameOf(path), path]));
  for (const [name, path] of pages) {
    await navigate(page, path);
    await inspect(page, `${prefix}-${name}`);
    for (const link of await linksIn(page, 'main')) if (!pages.has(nameOf(link))) pages.set(nameOf(link), link);
  }
  assert.deepEqual(refused, []);
}

async function visitAsOwner(page: Page, language: Language): Promise<void> {
  await page.goto('/admin');
  await press(page, { zh: '填入演示账号', en: 'Fill in the demo account' }[language]);
  await page.waitForFunction(() => document.querySelector('input')?.value);
  await inspect(page, `${language}-sign-in`);
  await press(page, { zh: '登录', en: 'Sign in' }[language]);
  await followEveryLink(page, language, FOR_OWNERS);
}

/** Signs in to a new account that has the demo's oldest shop and no other. */
async function signInAs(
  t: TestContext,
  server: Server,
  role: string,
  language: Language,
  screen: Screen,
): Promise<Page> {
  const token = await server.run('token');
  const shops = await server.call<{ items: { id: string }[] }>('GET', '/shops');
  const login = { username: `new-${role}`, password: 'osmanthus in autumn' };
  const body = { ...login, name: 'Zhou Min', role, shop_ids: [shops.items.at(-1)?.id] };
  await server.call('POST', '/admin/staff', { token, body });

  const page = await openPage(t, server, { screen, language });
  await page.goto('/admin');
  await signIn(page, login);
  return page;
}

test('every page of the demo reads well, and no role is led to a refusal', async (t) => {
  const server = await startDemo(t);
  await t.test('a manager', async (t) => {
    const page = await signInAs(t, server, 'manager', 'zh', 'phone');
    await followEveryLink(page, 'manager', FOR_MANAGERS);
    for (const path of ['staff', 'nowhere']) {
      await page.goto(`/admin/${path}`);
      await page.getByText(DEAD_END).waitFor();
    }
  });
  await t.test('finance', async (t) => {
    const page = await signInAs(t, server, 'finance', 'en', 'desk');
    await followEveryLink(page, 'finance', FOR_FINANCE);
    for (const path of ['devices', 'nowhere']) {
      await page.goto(`/admin/${path}`);
      await page.getByText(DEAD_END).waitFor();
    }
  });
  await t.test('a cleaner', async (t) => (await signInAs(t, server, 'cleaner', 'zh', 'phone')).waitForURL(/\/work\b/));
  for (const [language, screen] of [
    ['zh', 'desk'],
    ['en', 'phone'],
  ] as const) {
    await t.test(`the owner, in ${language} at ${screen} size`, async (t) =>
      visitAsOwner(await openPage(t, server, { screen, language }), language),
    );
  }
});
