// What a guest does and sees on the phone.
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { eventually } from './eventually';

export function tap(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

export function see(page: Page, text: string | RegExp): Promise<void> {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function follow(page: Page, name: string): Promise<void> {
  return page.getByRole('link', { name }).click();
}

/** Waits until `text`, which was on screen, has gone. */
export function seeGone(page: Page, text: string | RegExp): Promise<void> {
  return page.getByText(text).filter({ visible: true }).first().waitFor({ state: 'detached' });
}

/** Waits until the bill or quote under `heading` has exactly these labels and amounts. */
export async function seeAmounts(page: Page, heading: string, expected: Record<string, string>): Promise<void> {
  const rows = page
    .locator('section, [role=dialog]')
    .filter({ has: page.getByRole('heading', { name: heading, exact: true }) })
    .locator('.amount-row');
  await eventually(async () => {
    const labels = await rows.locator('dt').allInnerTexts();
    const amounts = await rows.locator('dd.figure').allInnerTexts();
    assert.deepEqual(Object.fromEntries(labels.map((label, index) => [label, amounts[index]])), expected);
  });
}
