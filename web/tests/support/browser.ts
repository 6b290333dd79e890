import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestContext } from 'node:test';
import { chromium, type Page } from 'playwright-core';
import type { App } from 'vue';
import { accessibilityFaults } from './accessibility';
import type { Server } from './server';
import { watchWording } from './wording';

export type Language = 'zh' | 'en';
export const LANGUAGES: Language[] = ['zh', 'en'];

export type Screen = keyof typeof SCREENS;

const SCREENS = {
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
  desk: { viewport: { width: 1440, height: 900 } },
};

const watched = new WeakMap<Page, { errors: string[]; wordingFaults(): Promise<string[]> }>();

function findChromium(): string {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
    .find((path) => existsSync(path));
  assert.ok(found, 'The browser tests need `chromium` on PATH.');
  return found;
}

/** A page in a new browser. The test fails if the page throws, logs an error or gets an unexpected 500. */
export async function openPage(
  t: TestContext,
  server: Pick<Server, 'url'>,
  { screen, language }: { screen: Screen; language: Language },
): Promise<Page> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  const errors: string[] = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, [], 'The page reported errors.');
  });
  const page = await browser.newPage({
    ...SCREENS[screen],
    baseURL: server.url,
    locale: language === 'zh' ? 'zh-CN' : 'en-US',
    // Far from every test shop, so that a time shown in the device's zone gets noticed.
    timezoneId: 'America/Los_Angeles',
    reducedMotion: 'reduce',
  });
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('response', (response) => {
    if (response.status() === 500) errors.push(`${response.url()} answered 500`);
  });
  page.on('console', (message) => {
    // Chromium logs every refusal and every lost connection, which the apps handle.
    const handled = /^(Failed to load resource|WebSocket connection)/.test(message.text());
    if (message.type() === 'error' && !handled) errors.push(message.text());
  });
  watched.set(page, { errors, wordingFaults: watchWording(page) });
  return page;
}

/** What stands in for content that is on its way. */
export const WAITING = '[role=progressbar][aria-label=Loading], [role=progressbar][aria-label=加载中]';

/** Opens another page of the app that is loaded, as a link would. That is much quicker than loading it again. */
export function navigate(page: Page, pathInApp: string): Promise<void> {
  return page.locator('#app').evaluate(async (root: HTMLElement & { __vue_app__?: App }, path) => {
    await root.__vue_app__?.config.globalProperties.$router.push(`/${path}`);
  }, pathInApp);
}

/** What is wrong with the screen: its wording, its accessibility or its width. */
export async function faultsOf(page: Page): Promise<string[]> {
  const { wordingFaults } = watched.get(page) ?? assert.fail('The page did not come from `openPage`.');
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  const layoutFaults = width > (page.viewportSize()?.width ?? 0) ? ['layout: the page scrolls sideways'] : [];
  return [...layoutFaults, ...(await wordingFaults()), ...(await accessibilityFaults(page))];
}

/** Saves test-results/NAME.png, for a person to look at. A fault on the screen fails the test when it ends. */
export async function screenshot(page: Page, name: string, { fullPage = false } = {}): Promise<void> {
  const path = join(import.meta.dirname, '../../test-results', `${name}.png`);
  await page.screenshot({ path, fullPage, scale: 'css', animations: 'disabled' });
  // A live page can change while it is being read, so a fault has to show twice.
  const suspected = await faultsOf(page);
  const faults = suspected.length > 0 ? await faultsOf(page) : [];
  watched.get(page)?.errors.push(...faults.map((fault) => `${name}: ${fault}`));
}
