// Every page of the console, filled with the demo's shops, in both languages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { press } from './adminSupport';
import { LANGUAGES, openPage, screenshot, type Language } from './support/browser';
import { startDemo } from './support/server';

const SECTIONS = ['orders', 'alerts', 'shops', 'rate-plans', 'spaces', 'devices', 'holidays', 'account'];
const SECTIONS_WITH_RECORDS = ['orders', 'shops', 'rate-plans', 'spaces', 'devices'];

/** Signs of something meant for a program: JSON, a code such as `in_progress`, or a value that went missing. */
const NOT_FOR_OWNERS = /[{}]|\b[a-z]+_[a-z0-9]+\b|undefined|null|NaN|Invalid Date/;

async function inspect(page: Page, name: string): Promise<void> {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.waitForFunction(() => !document.querySelector('[aria-busy]'));
  assert.doesNotMatch(await page.locator('body').innerText(), NOT_FOR_OWNERS, name);
  assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth), `${name} scrolls sideways`);
  await screenshot(page, `admin-demo-${name}`, { fullPage: !name.endsWith('orders') });
}

async function visitEveryPage(page: Page, language: Language): Promise<void> {
  await page.goto('/admin');
  await press(page, { zh: '填入演示账号', en: 'Fill in the demo account' }[language]);
  await page.waitForFunction(() => document.querySelector('input')?.value);
  await inspect(page, `${language}-sign-in`);
  await press(page, { zh: '登录', en: 'Sign in' }[language]);
  await page.locator('main a[href^="/admin/orders/"]').first().waitFor();
  await inspect(page, `${language}-timeline`);

  for (const section of SECTIONS) {
    await page.locator(`nav a[href="/admin/${section}"]`).click();
    await page.waitForURL(`**/admin/${section}`);
    await inspect(page, `${language}-${section}`);
    if (!SECTIONS_WITH_RECORDS.includes(section)) continue;
    await page.locator('tbody a').last().click();
    await page.waitForURL(`**/admin/${section}/*`);
    await inspect(page, `${language}-${section}-one`);
  }

  await page.setViewportSize({ width: 820, height: 1180 });
  for (const section of ['', 'rate-plans/new', 'devices/new']) {
    await page.goto(`/admin/${section}`);
    await inspect(page, `${language}-tablet-${section.replace('/', '-') || 'timeline'}`);
  }
}

test('every page of the demo reads well', async (t) => {
  const server = await startDemo(t);
  for (const language of LANGUAGES) {
    await t.test(language, async (t) =>
      visitEveryPage(await openPage(t, server, { screen: 'desk', language }), language),
    );
  }
});
