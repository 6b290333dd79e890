// Every page that each role can reach by a link, filled with the demo's shops.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import { press, signIn } from './adminSupport';
import { LANGUAGES, openPage, screenshot, type Language } from './support/browser';
import { startDemo, type Server } from './support/server';

/** Signs of something meant for a program: JSON, a code such as `in_progress`, or a value that went missing. */
const NOT_FOR_OWNERS = /[{}]|\b[a-z]+_[a-z0-9]+\b|undefined|null|NaN|Invalid Date/;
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
  await page.waitForFunction(() => !document.querySelector('[aria-busy]'));
  const text = await page.locator('body').innerText();
  assert.doesNotMatch(text, NOT_FOR_OWNERS, name);
  assert.doesNotMatch(text, DEAD_END, name);
  assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth), `${name} scrolls sideways`);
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
    await page.goto(`/admin/${path}`);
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

  await page.setViewportSize({ width: 820, height: 1180 });
  for (const section of ['', 'dashboard', 'rate-plans/new', 'devices/new']) {
    await page.goto(`/admin/${section}`);
    await inspect(page, `${language}-tablet-${section.replace('/', '-') || 'timeline'}`);
  }
}

/** Signs in to a new account that has the demo's oldest shop and no other. */
async function signInAs(t: TestContext, server: Server, role: string, language: Language): Promise<Page> {
  const token = await server.run('token');
  const shops = await server.call<{ items: { id: string }[] }>('GET', '/shops');
  const login = { username: `new-${role}`, password: 'osmanthus in autumn' };
  const body = { ...login, name: 'Zhou Min', role, shop_ids: [shops.items.at(-1)?.id] };
  await server.call('POST', '/admin/staff', { token, body });

  const page = await openPage(t, server, { screen: 'desk', language });
  await page.goto('/admin');
  await signIn(page, login);
  return page;
}

test('every page of the demo reads well, and no role is led to a refusal', async (t) => {
  const server = await startDemo(t);
  await t.test('a manager', async (t) => {
    const page = await signInAs(t, server, 'manager', 'zh');
    await followEveryLink(page, 'manager', FOR_MANAGERS);
    for (const path of ['staff', 'nowhere']) {
      await page.goto(`/admin/${path}`);
      await page.getByText(DEAD_END).waitFor();
    }
  });
  await t.test('finance', async (t) => {
    const page = await signInAs(t, server, 'finance', 'en');
    await followEveryLink(page, 'finance', FOR_FINANCE);
    for (const path of ['devices', 'nowhere']) {
      await page.goto(`/admin/${path}`);
      await page.getByText(DEAD_END).waitFor();
    }
  });
  await t.test('a cleaner', async (t) => (await signInAs(t, server, 'cleaner', 'zh')).waitForURL(/\/work\b/));
  for (const language of LANGUAGES) {
    await t.test(`the owner, in ${language}`, async (t) =>
      visitAsOwner(await openPage(t, server, { screen: 'desk', language }), language),
    );
  }
});
