// The checks that run on every screen, and on the wording in the source, do find what they are for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Linter } from 'eslint';
import wording from '../scripts/wording-rule.js';
import { faultsOf, openPage } from './support/browser';
import { startServer } from './support/server';

const PLANTED: [language: string, html: string, fault: RegExp][] = [
  ['en', '<p style="color: #aaa">Pale</p>', /^color-contrast/],
  ['en', '<button style="width: 40px; height: 40px"></button>', /^button-name/],
  ['en', '<p style="width: 900px">Wide</p>', /^layout/],
  ['en', '<p>Opens at 1月2日</p>', /^wording/],
  ['en', '<p>Status: in_progress</p>', /^wording/],
  ['en', '<p>Due 2026-11-03T09:00:00Z</p>', /^wording/],
  ['zh', '<p>Tue 3 Nov</p>', /^wording/],
  ['zh', '<input aria-label="日期" placeholder="Select Date">', /^wording/],
];

test('a fault that is planted on a screen is found', async (t) => {
  const page = await openPage(t, await startServer(t), { screen: 'phone', language: 'en' });
  await page.goto('/');
  await page.getByText('No shop is taking bookings yet').waitFor();
  assert.deepEqual(await faultsOf(page), []);

  await page.setContent('<meta name="viewport" content="width=device-width"><title>Wuren</title>');
  for (const [language, html, fault] of PLANTED) {
    await page.evaluate(
      ({ language, html }) => {
        document.documentElement.lang = language;
        document.body.innerHTML = html;
      },
      { language, html },
    );
    assert.match((await faultsOf(page)).join('\n'), fault, html);
  }
});

test('wording that one language lacks, or has in the other, fails the lint', () => {
  const config: Linter.Config = { plugins: { wuren: { rules: { wording } } }, rules: { 'wuren/wording': 'error' } };
  const lint = (zh: string, en: string) =>
    new Linter().verify(`defineMessages(${zh}, ${en})`, config).map(({ message }) => message);
  assert.deepEqual(lint(`{ a: '接入 Stripe' }`, `{ a: 'Set up Stripe' }`), []);
  assert.deepEqual(lint(`{ a: { b: '好' } }`, `{ a: {} }`), ['"b" has no English wording.']);
  assert.deepEqual(lint(`{ a: 'Save' }`, `{ a: '保存' }`), ['"Save" is not Chinese.', '"保存" is not English.']);
});
