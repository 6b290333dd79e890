import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test, type TestContext } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import WebSocket from 'ws';
import type { Schemas } from '../../src/shared/api';
import { HttpDevice } from '../hardware/emulators/wuren';
import { openPage, screenshot } from '../support/browser';
import { makeCertificate } from '../support/certificate';
import { HOME } from '../support/district';
import { eventually } from '../support/eventually';
import { pictureOf } from '../support/faces';
import { Client, PATIENCE } from './support/client';
import { startCluster } from './support/cluster';
import { DOOR, openShop, POWER, WIRING } from './support/shop';

/** A job's own lease has 60 seconds. */
const WELL_WITHIN_A_LEASE = 30_000;

/** Returns a way to wait for a kind of frame. */
async function listen(t: TestContext, { url, token = '' }: Client) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/v1/ws`, ['bearer', token]);
  t.after(() => socket.terminate());
  const frames: { type: string; data?: Record<string, unknown> }[] = [];
  socket.on('message', (frame) => frames.push(JSON.parse(String(frame))));
  const hears = (type: string) =>
    eventually(
      () => frames.find((frame) => frame.type === type) ?? assert.fail(`No ${type} in ${JSON.stringify(frames)}`),
    );
  await hears('hello');
  return { socket, hears };
}

test('three nodes are one server', async (t) => {
  const cluster = await startCluster(t);
  const { nodes, owner, nginx, wechatPay, roll, step } = cluster;
  const shop = await openShop(t, cluster);
  const [leader, second, third] = await roll();
  const visit = await shop.addMqttVisit();

  await step('a tap on one node opens the door through a second, and is pushed by a third and by nginx', async (t) => {
    const phones = [await listen(t, visit.guest.at(third)), await listen(t, visit.guest.at(nginx))];
    assert.equal(await visit.tap(second), 'opened');
    assert.equal(visit.lock.opened(DOOR), 1);
    for (const phone of phones) assert.equal((await phone.hears('door')).data?.state, 'opened');
    for (const node of nodes) {
      const device = () => owner.at(node).get<{ online: boolean }>(`/admin/devices/${visit.device.id}`);
      await eventually(async () => assert.ok((await device()).online));
    }
  });

  await step('an HTTP device can post to any node, but not the same request to two', async (t) => {
    const lock = await HttpDevice.start(t, { wiring: WIRING, now: Date.now });
    const { device, tap } = await shop.addVisit('http', { url: lock.url });
    const postTo = ({ url }: { url: string }) =>
      (lock.account = { url: `${url}/api/v1/devices/${device.id}`, secret: device.secret ?? '' });
    postTo(second);
    await lock.plugIn();
    assert.equal(await tap(third), 'opened');
    lock.report(DOOR, true);
    await lock.flush();
    const messages = await owner.list<Schemas['DeviceMessage']>(`/admin/devices/${device.id}/messages`);
    assert.match(JSON.stringify(messages), /door_opened/);
    assert.equal(await lock.post('polls', {}, { nonce: 'used-only-once-0123' }), 200);
    postTo(third);
    assert.equal(await lock.post('polls', {}, { nonce: 'used-only-once-0123' }), 401);
  });

  await step('a revoked token is refused by every node at once', async () => {
    const made = await owner.at(leader).post<Schemas['ApiToken']>('/admin/tokens', { name: '报表', scopes: ['view'] });
    const statuses = () =>
      Promise.all(
        nodes.map(async ({ url }) => (await new Client(url, made.token).once('GET', '/admin/orders')).status),
      );
    assert.deepEqual(await statuses(), [200, 200, 200]);
    await owner.at(second).call('DELETE', `/admin/tokens/${made.id}`);
    assert.deepEqual(await statuses(), [401, 401, 401]);
  });

  await step('a new price or setting holds on every node at once', async () => {
    const start = Math.floor(Date.now() / 60_000 + 300) * 60_000;
    const stay = { space_id: await shop.addRoom(), start: new Date(start), end: new Date(start + 3_600_000) };
    const [plan] = await owner.list<{ id: string }>('/admin/rate-plans');
    for (const [index, editor] of nodes.entries()) {
      const [hourly, name] = [5000 + index * 1000, `茶舍${index}`];
      await owner.at(editor).call('PUT', `/admin/rate-plans/${plan?.id}`, { name: '茶室', hourly });
      await owner
        .at(editor)
        .call('PUT', '/admin/settings/brand', { name, public_url: nginx.url, verification_files: [] });
      for (const node of nodes) {
        assert.equal((await owner.at(node).post<{ total: number }>('/quotes', stay)).total, hourly);
        assert.equal(
          (await owner.at(node).get<{ values: { name: string } }>('/admin/settings/brand')).values.name,
          name,
        );
      }
    }
  });

  await step('a rate limit is counted over all nodes', async () => {
    const ask = async ({ url }: { url: string }) =>
      (await new Client(url).once('POST', '/auth/codes', { phone: '13900139000' })).status;
    assert.ok((await ask(leader)) < 300);
    assert.deepEqual([await ask(second), await ask(third)], [429, 429]);
  });

  for (const strategy of ['gate', 'queue'] as const)
    await step(`a sale behind a ${strategy} sells its stock once`, async () => {
      const sale = await shop.openSale(5, strategy);
      const members = await Promise.all(Array.from({ length: 18 }, shop.addMember));
      const nodeAt = (index: number) => nodes[index % 3] ?? leader;
      const outcomes = await Promise.all(
        members.map((member, index) => shop.rush(member.at(nodeAt(index)), sale, member.at(nodeAt(index + 1)))),
      );
      assert.deepEqual(outcomes.map(({ order, code }) => (order ? 'won' : code)).sort(), [
        ...Array(13).fill('sold_out'),
        ...Array(5).fill('won'),
      ]);
    });

  await step('a collector who reports to one node is offered a pickup from another', async (t) => {
    const [collector, household] = [await shop.addMember(), await shop.addMember()];
    await owner.post('/admin/materials', { name: '纸箱', price_per_kg: 120 });
    await owner.post('/admin/collectors', { shop_id: shop.id, name: '王师傅', phone: collector.phone });
    const phone = await listen(t, collector.at(leader));
    await collector.at(second).call('PUT', '/collector/position', HOME);
    const pickup = await household.at(third).post('/pickups', { address: '东华门小区', location: HOME });
    assert.equal((await phone.hears('offer')).data?.order_id, pickup.id);
  });

  await step('a photo goes to the bucket, and comes from any node', async () => {
    const { id } = await owner.at(second).post('/admin/uploads', pictureOf('wall'));
    const photos = await Promise.all(
      nodes.map(async ({ url }) => (await fetch(`${url}/api/v1/uploads/${id}`)).arrayBuffer()),
    );
    for (const photo of photos) assert.deepEqual([...new Uint8Array(photo.slice(0, 2))], [0xff, 0xd8]);
    for (const { folder } of nodes) assert.ok(!readdirSync(folder).includes('uploads'));
  });

  await step('a backup goes to the bucket with its photos, and any node hands it out', async () => {
    await owner.at(leader).post('/admin/backups');
    const backup = await eventually(
      async () =>
        (await owner.at(second).list<{ id: string }>('/admin/backups')).find(({ id }) => id.includes('manual')) ??
        assert.fail('There is none yet.'),
      PATIENCE,
    );
    const { path } = await owner.at(second).post<{ path: string }>(`/admin/backups/${backup.id}/link`);
    const lines = gunzipSync(await (await fetch(`${third.url}${path}`)).arrayBuffer())
      .toString()
      .trim()
      .split('\n');
    assert.ok(JSON.parse(lines.at(-1) ?? '').end.files >= 2, 'A photo has two sizes.');
  });

  await step('a job runs on one node, and moves on when that node freezes', async () => {
    const { guest, id, trade } = await shop.book(await shop.addRoom(), 72);
    // The node that takes the job has to be known, so the others are away when it does.
    await Promise.all([leader, second].map((node) => node.process().stop('SIGTERM')));
    wechatPay.fail('hang', wechatPay.calls.refund);
    await guest.at(third).post(`/orders/${id}/cancel`);
    await eventually(() => assert.equal(wechatPay.hanging(), 1));
    third.process().signal('SIGSTOP');
    await Promise.all([leader.start(), second.start()]);
    const refunded = async () => (await guest.at(second).get<Schemas['Order']>(`/orders/${id}`)).refunded;
    await eventually(async () => assert.equal(await refunded(), trade.received), WELL_WITHIN_A_LEASE);
    third.process().signal('SIGCONT');
    await roll();
    wechatPay.recover();
    assert.deepEqual([wechatPay.seen(wechatPay.calls.refund).length, trade.refunds.length], [2, 1]);
  });

  await step('a node whose database falls silent answers 503, loses the lead, and comes back by itself', async (t) => {
    const [cutOff, ...others] = await roll();
    const phone = await listen(t, visit.guest.at(cutOff));
    const headers = { Authorization: `Bearer ${owner.token}` };
    const metrics = async () => (await fetch(`${cutOff.url}/metrics`, { headers })).text();
    assert.match(await metrics(), /^wuren_ready 1$/m);
    cutOff.cable.stall();
    await roll(others);
    const { status, body } = await visit.guest.at(cutOff).once('GET', `/orders/${visit.id}`);
    assert.deepEqual([status, body.code], [503, 'busy']);
    assert.match(await metrics(), /^wuren_ready 0$/m);
    assert.equal(await visit.tap(others[0]), 'opened');
    cutOff.cable.resume();
    await roll();
    assert.equal((await phone.hears('door')).data?.state, 'opened');
    assert.equal(await visit.tap(cutOff), 'opened');
  });

  await step('a device that reboots while no node leads has its power set again', async () => {
    const [frozen, ...others] = await roll();
    await eventually(() => assert.ok(visit.lock.on.has(POWER)));
    frozen.process().signal('SIGSTOP');
    await visit.lock.unplug();
    await visit.lock.plugIn();
    await roll(others);
    await eventually(async () => {
      visit.lock.beat();
      await setTimeout(200);
      assert.ok(visit.lock.on.has(POWER));
    });
    frozen.process().signal('SIGCONT');
    await roll();
  });

  await step('a node that cannot share refuses to start, and says why', async (t) => {
    const refuses = async (words: RegExp, ...setUp: Parameters<typeof cluster.addNode>) =>
      (await cluster.addNode(...setUp)).refuses(words);
    await Promise.all([
      refuses(/this one is not set up for a cluster.*--redis/, { WUREN_REDIS: undefined }),
      refuses(/this one is not set up for a cluster.*--bucket/, { WUREN_BUCKET: undefined }),
      refuses(/not set up for a cluster.*--mqtt-url/, {
        WUREN_MQTT_URL: undefined,
        WUREN_MQTT_DYNAMIC_SECURITY: undefined,
      }),
      refuses(/another server is using the data folder/, { WUREN_DATA: leader.folder }),
      refuses(/keep their files in files\/wuren/, { WUREN_BUCKET: cluster.bucket.url.replace('/wuren', '/other') }),
      refuses(/secret\.key/, {}, 'a'.repeat(64)),
      refuses(/certificate/, { SSL_CERT_FILE: (await makeCertificate(t)).certificate }),
    ]);
  });

  await step('the console lists the nodes', async (t) => {
    const page = await openPage(t, nginx, { screen: 'desk', language: 'zh' });
    await page.addInitScript((token) => localStorage.setItem('wuren.staff-token', token), owner.token ?? '');
    await page.goto('/admin/jobs');
    await page.getByText('负责设备', { exact: true }).waitFor();
    for (const { address } of nodes) await page.getByText(`:${address.split(':')[1]}`).waitFor();
    await screenshot(page, 'admin-nodes-zh');
  });

  await step('without the bucket, photos get 503 and doors open', async () => {
    const { id } = await owner.post('/admin/uploads', pictureOf('wall'));
    await cluster.bucket.stop();
    assert.equal((await fetch(`${nginx.url}/api/v1/uploads/${id}`)).status, 503);
    assert.equal((await owner.once('POST', '/admin/uploads', pictureOf('wall'))).status, 503);
    assert.equal(await visit.tap(), 'opened');
  });

  await step('a server that is alone keeps nodes out, and it too outlasts its database', async () => {
    await Promise.all(nodes.map((node) => node.process().stop('SIGTERM')));
    const alone = await cluster.addNode({ WUREN_REDIS: undefined });
    await alone.start();
    await second.refuses(/that one is not set up for a cluster/);
    await cluster.postgres.crash();
    assert.equal((await visit.guest.at(alone).once('GET', `/orders/${visit.id}`)).status, 503);
    await cluster.postgres.start();
    assert.equal(await visit.tap(alone), 'opened');
  });

  await step('the five promises hold', async () => void (await leader.run('check')));
});
