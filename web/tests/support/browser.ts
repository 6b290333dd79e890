import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestContext } from 'node:test';
import { chromium, type Page } from 'playwright-core';
import type { Server } from './server';

export type Language = 'zh' | 'en';
export const LANGUAGES: Language[] = ['zh', 'en'];

const SCREENS = {
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
  desk: { viewport: { width: 1440, height: 900 } },
};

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
  { screen, language }: { screen: keyof typeof SCREENS; language: Language },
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
  return page;
}

/** Saves test-results/NAME.png, for a person to look at. */
export async function screenshot(page: Page, name: string, { fullPage = false } = {}): Promise<void> {
  const path = join(import.meta.dirname, '../../test-results', `${name}.png`);
  await page.screenshot({ path, fullPage, animations: 'disabled' });
}
