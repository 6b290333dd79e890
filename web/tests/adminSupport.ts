// What the console's tests share: an owner's moves in the browser, and a shop set up through the API.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { TestContext } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { openPage, screenshot } from './support/browser';
import { eventually } from './support/eventually';
import { startServer, type Server } from './support/server';

export const OWNER = { name: 'Lin Hui', username: 'linhui', password: 'jasmine tea at noon' };
export const GUEST_PHONE = '13800138000';

type Scope = Page | Locator;

export const field = (scope: Scope, name: string) => scope.getByRole('group', { name, exact: true });
export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const press = (scope: Scope, name: string) => scope.getByRole('button', { name, exact: true }).click();
export const follow = (scope: Scope, name: string) => scope.getByRole('link', { name, exact: true }).click();
export const see = (scope: Scope, text: string | RegExp) => scope.getByText(text).first().waitFor();
export const goTo = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name }).click();

export const shoot = (page: Page, name: string) => screenshot(page, `admin-${name}`, { fullPage: true });

export async function fill(scope: Scope, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    const input = field(scope, name).locator('input');
    await input.fill(value);
    await input.press('Tab');
  }
}

export async function choose(page: Page, select: Locator, option: string): Promise<void> {
  await select.locator('.n-base-selection').click();
  await page.locator('.n-base-select-option:visible', { hasText: option }).click();
  await page.getByRole('heading', { level: 1 }).click();
}

/** Gives the only file input a file, as if it was picked from the disk. */
export function pickFile(scope: Scope, name: string, content: string | Buffer): Promise<void> {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  return scope.locator('input[type=file]').setInputFiles(file);
}

/** Presses a button, and returns the file that it saves. */
export async function download(page: Page, scope: Scope, button: string): Promise<{ name: string; content: Buffer }> {
  const [file] = await Promise.all([page.waitForEvent('download'), press(scope, button)]);
  return { name: file.suggestedFilename(), content: await readFile(await file.path()) };
}

/** The text of each cell of each row, once there is a row. */
export async function cellsOf(scope: Scope): Promise<string[][]> {
  const rows = scope.locator('tbody tr');
  await rows.first().waitFor();
  return (await rows.allInnerTexts()).map((row) => row.split('\t').map((cell) => cell.trim().replace(/\s+/g, ' ')));
}

export function setupLink(server: Server): Promise<string> {
  return eventually(() => {
    const link = /http:\S+\/admin\/setup#[\w-]+/.exec(server.output())?.[0];
    assert.ok(link, `The server printed no set-up link:\n${server.output()}`);
    return link;
  });
}

export async function signIn(page: Page, { username, password }: { username: string; password: string }) {
  await page.locator('input[autocomplete=username]').fill(username);
  await page.locator('input[type=password]').fill(password);
  await page.keyboard.press('Enter');
}

/** A guest's booking from 10:00 to 12:00 on the sandbox's first day, not yet paid. */
export async function book(server: Server, spaceId: string) {
  const { token } = await server.call<{ token: string }>('POST', '/sandbox/members', { body: { phone: GUEST_PHONE } });
  const post = <T>(path: string, body?: object) => server.call<T>('POST', path, { token, body });
  const times = { start: '2026-11-03T10:00:00+08:00', end: '2026-11-03T12:00:00+08:00' };
  const order = await post<{ id: string; number: string }>('/bookings', { space_id: spaceId, ...times });
  return {
    id: order.id,
    number: order.number,
    openDoor: () => post(`/orders/${order.id}/open`, {}),
    async pay() {
      const payment = await post<{ id: string }>(`/orders/${order.id}/payments`, { provider: 'sandbox' });
      await post(`/sandbox/payments/${payment.id}/succeed`);
    },
  };
}

/** A signed-in owner, in English, with one shop, rate plan and space. */
export async function openConsole(t: TestContext, plan: object = { name: 'Standard', hourly: 4000 }, flags?: string[]) {
  const server = await startServer(t, flags);
  const body = { ...OWNER, link_token: new URL(await setupLink(server)).hash.slice(1) };
  const { token } = await server.call<{ token: string }>('POST', '/auth/owner', { body });
  const create = async (resource: string, body: object) =>
    (await server.call<{ id: string }>('POST', `/admin/${resource}`, { token, body })).id;

  const shopId = await create('shops', { name: 'Riverside', timezone: 'Asia/Shanghai' });
  const planId = await create('rate-plans', plan);
  const space = { name: 'Bamboo Room', kind: 'tea', capacity: 4 };
  const spaceId = await create('spaces', { ...space, shop_id: shopId, rate_plan_id: planId });

  const page = await openPage(t, server, { screen: 'desk', language: 'en' });
  await page.goto('/admin');
  await signIn(page, OWNER);
  await see(page, 'Bamboo Room');
  return { server, page, token, create, shopId, planId, spaceId };
}

/** A message that is still showing would stay in the language that it was written in. */
export async function changeToChinese(page: Page) {
  await page.locator('.n-message').first().waitFor({ state: 'detached' });
  await page.getByText('中文', { exact: true }).click();
}
