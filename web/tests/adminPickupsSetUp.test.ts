// An owner starts doorstep recycling from an empty console.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { cellsOf, field, fill, follow, goTo, OWNER, panel, press, see, setupLink, shoot, signIn } from './adminSupport';
import { openPage } from './support/browser';
import { COLLECTOR, HOME, northOfHome } from './support/district';
import { eventually } from './support/eventually';
import { startServer, type Server } from './support/server';
import { GUEST_PHONE, signInMember } from './support/teaHouse';

type Console = { server: Server; page: Page; read<T>(path: string): Promise<T> };

async function followChecklist({ page }: Console): Promise<void> {
  await page.getByText('Doorstep recycling').click();
  await follow(page, 'Add a material');
  await fill(page, { Name: 'Cardboard', 'Price per kg': '1.2' });
  await press(page, 'Save');
  await see(page, 'Start collecting in three steps');
  await shoot(page, 'pickups-checklist');
  await follow(page, 'Enrol a collector');
  const dialog = page.getByRole('dialog');
  await fill(dialog, { 'Phone number': '137 0013 7000', Name: 'Wang' });
  await shoot(page, 'collector-form');
  await press(dialog, 'Save');
  await dialog.waitFor({ state: 'hidden' });
}

async function keepCollectorsAndPrices({ page }: Console): Promise<void> {
  const dialog = page.getByRole('dialog');
  await press(page, 'Enrol a collector');
  await fill(dialog, { 'Phone number': COLLECTOR.phone, Name: 'Wang again' });
  await press(dialog, 'Save');
  await see(field(dialog, 'Phone number'), 'is a collector already');
  await press(dialog, 'Cancel');
  await press(page, 'Edit');
  await fill(dialog, { 'Pickups at once': '5' });
  await press(dialog, 'Save');
  await see(page, '0 of 5 in hand');
  await press(page, 'Retire');
  await press(dialog, 'Retire');
  await press(page, 'Reinstate');
  await see(page, 'Off duty');
  await shoot(page, 'collectors');

  await follow(page, 'Materials and prices');
  await follow(page, 'Cardboard');
  await fill(page, { 'Price per kg': '1.35' });
  await press(page, 'Save');
  await see(page, '¥1.35');
  assert.deepEqual(await cellsOf(page), [['Cardboard', '¥1.35']]);
}

async function setTerms({ server, page }: Console): Promise<void> {
  await goTo(page, 'Shops');
  await follow(page, 'East Station');
  await follow(page, 'Pickup terms');
  await press(page, 'Add a window');
  await fill(page, { 'Call-out fee for bulky items': '15', Capacity: '0' });
  await page.getByRole('switch', { name: 'Photos required' }).click();
  await press(page, 'Save');
  await field(page, 'Capacity').getByRole('alert').waitFor();
  await fill(page, { Capacity: '4' });
  await press(page, 'Save');
  await eventually(async () => {
    const { call_out_fee, windows } = await server.call<Schemas['PickupService']>('GET', '/pickup-service');
    assert.equal(call_out_fee, 1500);
    assert.equal(Date.parse(windows[0]?.start ?? ''), Date.parse('2026-11-04T09:00:00+08:00'));
  });
  await shoot(page, 'pickup-terms');
}

async function changeSettings({ page, read }: Console, tile_url: string): Promise<void> {
  async function saveAndExpect(section: string, expected: object): Promise<void> {
    await press(page, 'Save');
    await eventually(async () => {
      const { values, defaults } = await read<{ values: object; defaults: object }>(`settings/${section}`);
      assert.deepEqual(values, { ...defaults, ...expected });
    });
    await shoot(page, `settings-${section}`);
  }
  await goTo(page, 'Settings');
  await fill(page, { 'Search radius': '5000', 'Daily limit for a household': '350' });
  await saveAndExpect('pickups', { radius_meters: 5000, daily_household_limit: 35_000 });
  await follow(page, 'Wallet');
  await fill(page, { 'Daily transfers without approval': '500' });
  await saveAndExpect('wallet', { daily_transfer_limit: 50_000 });
  await follow(page, 'Maps');
  await fill(page, { 'Address of the tiles': 'tiles' });
  await press(page, 'Save');
  await see(field(page, 'Address of the tiles'), 'with one fixed host');
  await fill(page, { 'Address of the tiles': tile_url, Credit: '© East Station' });
  await saveAndExpect('maps', { tile_url, attribution: '© East Station' });
  await follow(page, 'Reload and see the map');
  await see(page, 'Nothing is on the map');
  await shoot(page, 'pickups-empty');
}

/** Serves tiles, and is out of order as an OSRM server. Returns its address. */
async function startMapService(t: TestContext): Promise<string> {
  const tile =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 4h9M4 0v9" stroke="white"/></svg>';
  const service = createServer(({ url }, response) => {
    if (url?.startsWith('/tiles/')) response.writeHead(200, { 'Content-Type': 'image/svg+xml' }).end(tile);
    else response.writeHead(503).end();
  }).listen(0, '127.0.0.1');
  t.after(() => service.close());
  await once(service, 'listening');
  return `http://127.0.0.1:${(service.address() as AddressInfo).port}`;
}

async function chooseRouting({ server, page, read }: Console, url: string): Promise<void> {
  await goTo(page, 'Settings');
  await follow(page, 'Routing');
  // No pickup is under way yet, so Amap itself is never asked.
  await page.getByRole('radio', { name: 'Amap' }).check();
  await fill(page, { 'Amap key': 'not-a-real-key' });
  await press(page, 'Save');
  await see(page, 'A key is saved');
  assert.equal(await field(page, 'Amap key').locator('input').inputValue(), '');

  await page.getByRole('radio', { name: 'OSRM' }).check();
  await fill(page, { 'Address of the OSRM server': url });
  await press(page, 'Save');
  await eventually(async () => assert.equal((await read<Schemas['Routing']>('routing')).url, url));
  const [collector, household] = [await signInMember(server, COLLECTOR.phone), await signInMember(server, GUEST_PHONE)];
  await server.call('PUT', '/collector/position', { token: collector, body: northOfHome(400) });
  await server.call('POST', '/pickups', { token: household, body: { address: '8 Dengshikou Street', location: HOME } });
  await see(page, 'The latest request for road distances failed');
  await shoot(page, 'settings-routing');
}

test('an owner sets up doorstep recycling', async (t) => {
  const server = await startServer(t);
  const body = { ...OWNER, link_token: new URL(await setupLink(server)).hash.slice(1) };
  const { token } = await server.call<{ token: string }>('POST', '/auth/owner', { body });
  await server.call('POST', '/admin/shops', { token, body: { name: 'East Station', timezone: 'Asia/Shanghai' } });
  const page = await openPage(t, server, { screen: 'desk', language: 'en' });
  const owner: Console = { server, page, read: (path) => server.call('GET', `/admin/${path}`, { token }) };
  await page.goto('/admin');
  await signIn(page, OWNER);

  await followChecklist(owner);
  await keepCollectorsAndPrices(owner);
  await setTerms(owner);
  const maps = await startMapService(t);
  await changeSettings(owner, `${maps}/tiles/{z}/{x}/{y}`);
  await chooseRouting(owner, maps);

  await goTo(page, 'Overview');
  await see(page.getByRole('listitem', { name: '8 Dengshikou Street' }), 'Finding a collector');
  await follow(page, '8 Dengshikou Street');
  await panel(page, 'Pickup').locator('img.leaflet-tile-loaded').first().waitFor();
  await shoot(page, 'pickup-on-tiles');
  await page.goto('/admin/staff/log');
  await see(page, 'Changed a shop’s pickup terms');
  assert.doesNotMatch(await page.locator('main').innerText(), /Made a change/);
});
