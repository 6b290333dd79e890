// The console on a bad day.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import type { components } from '../src/shared/schema';
import { book, follow, goTo, openConsole, press, see } from './adminSupport';
import { screenshot } from './support/browser';
import { connectDevice } from './support/device';
import { START_TIME } from './support/server';

/** Presses a button, and returns the path that it posts to. The request is answered here, as a success. */
async function pathPostedBy(page: Page, button: string): Promise<string> {
  await page.route('**/retry', (route) => route.fulfill({ status: 204 }));
  const [request] = await Promise.all([page.waitForRequest((sent) => sent.method() === 'POST'), press(page, button)]);
  return new URL(request.url()).pathname;
}

// A sandbox's refunds and jobs never fail, so the answers that report a failure are made here.
test('a failed refund and a dead job can be tried again', async (t) => {
  const { server, page, spaceId } = await openConsole(t);
  const booking = await book(server, spaceId);
  await booking.pay();

  const refund: components['schemas']['Refund'] = {
    id: 'refund1',
    order_id: booking.id,
    payment_id: 'payment1',
    amount: 8000,
    state: 'failed',
    reason: 'cancellation',
    created_at: START_TIME,
  };
  await page.route(`**/api/v1/admin/orders/${booking.id}`, async (route) => {
    const order = (await (await route.fetch()).json()) as object;
    await route.fulfill({ json: { ...order, refunds: [refund] } });
  });
  await page.goto(`/admin/orders/${booking.id}`);
  await see(page, 'Refund for cancelling');
  await screenshot(page, 'admin-trouble-refund');
  assert.equal(await pathPostedBy(page, 'Try the refund again'), '/api/v1/admin/refunds/refund1/retry');
  await see(page, 'The refund is being tried again');

  const raised = { count: 2, raised_at: START_TIME, last_raised_at: START_TIME, resolved: false };
  const alert: components['schemas']['Alert'] = { id: 'alert1', kind: 'job_dead', job_id: 'job1', ...raised };
  await page.route('**/api/v1/admin/alerts?*', (route) => route.fulfill({ json: { items: [alert], next: null } }));
  await goTo(page, 'Alerts');
  await see(page, 'An automatic task kept failing');
  await screenshot(page, 'admin-trouble-job');
  assert.equal(await pathPostedBy(page, 'Run it again'), '/api/v1/admin/jobs/job1/retry');
  await page.unrouteAll({ behavior: 'wait' });
});

test('a device whose password was lost gets a new one, shown once', async (t) => {
  const { server, page, create, shopId } = await openConsole(t);
  const id = await create('devices', { shop_id: shopId, name: 'Hall controller', driver: 'wuren' });
  await goTo(page, 'Devices');
  await follow(page, 'Hall controller');
  await see(page, 'Not connected yet');
  await press(page, 'Make a new password');
  await press(page.getByRole('dialog'), 'Make a new password');

  const secret = await page.locator('dt:text-is("Password") + dd code').innerText();
  await connectDevice(t, server, { id, secret });
  await page.getByText('Online', { exact: true }).waitFor();
  await goTo(page, 'Devices');
  await follow(page, 'Hall controller');
  await see(page, 'Recent commands');
  assert.equal(await page.getByText(secret).count(), 0);
});

test('a page that cannot load says so, and recovers', async (t) => {
  const { page } = await openConsole(t);
  await page.route('**/api/v1/admin/orders*', (route) => route.abort());
  await goTo(page, 'Orders');
  await see(page, 'This did not load');
  await screenshot(page, 'admin-trouble-unreachable');
  await page.unrouteAll();
  await press(page, 'Try again');
  await see(page, 'No orders yet');

  await page.goto('/admin/spaces/unknown');
  await see(page, 'There is no such page');
});
