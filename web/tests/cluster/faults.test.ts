import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { eventually } from '../support/eventually';
import { Client, PATIENCE } from './support/client';
import { startCluster, type Node } from './support/cluster';
import { gatherCrowd } from './support/crowd';
import { DOOR, openShop } from './support/shop';

test('three nodes under load, through one fault after another', async (t) => {
  const cluster = await startCluster(t);
  const { nodes, owner, postgres, redis, mosquitto, roll } = cluster;
  const shop = await openShop(t, cluster);
  const visit = await shop.addMqttVisit();
  const crowd = await gatherCrowd(cluster, shop);
  crowd.receipts.set(visit.id, { state: 'in_progress', trade: visit.trade });

  async function doorOpens(via?: Node): Promise<void> {
    const before = visit.lock.opened(DOOR);
    assert.equal(await visit.tap(via), 'opened');
    assert.ok(visit.lock.opened(DOOR) > before);
  }
  const businessGoesOn = (via?: Node) => Promise.all([doorOpens(via), crowd.isServed()]);

  /** After each fault, all three nodes are back and serving. */
  const step = (name: string, fault: () => Promise<unknown>) =>
    cluster.step(name, async () => {
      await fault();
      await roll();
      await businessGoesOn();
    });

  await step('all is well', async () => undefined);

  await step('the leader is killed', async () => {
    const [leader, ...others] = await roll();
    await leader.process().stop('SIGKILL');
    // The guest taps before any other node knows.
    await businessGoesOn();
    await roll(others);
    await leader.start();
  });

  await step('the leader freezes past its lease, and thaws with old requests in hand', async () => {
    const [leader, ...others] = await roll();
    leader.process().signal('SIGSTOP');
    await businessGoesOn(others[0]);
    await roll(others);
    leader.process().signal('SIGCONT');
  });

  await step('PostgreSQL crashes and recovers', async () => {
    await postgres.crash();
    for (const node of nodes) {
      const { status, body } = await visit.guest.at(node).once('GET', `/orders/${visit.id}`);
      assert.deepEqual([status, body.code, (await fetch(`${node.url}/readyz`)).status], [503, 'busy', 503]);
    }
    await postgres.start();
  });

  await step('Redis is flushed', async () => {
    assert.notEqual(redis.ask('dbsize'), '0');
    assert.equal(redis.ask('flushall'), 'OK');
  });

  await step('Redis freezes', async () => {
    redis.signal('SIGSTOP');
    await businessGoesOn();
    redis.signal('SIGCONT');
  });

  await step('Redis is stopped', async () => {
    await redis.stop();
    await businessGoesOn();
    await redis.start();
    await eventually(() => assert.notEqual(redis.ask('dbsize'), '0'));
  });

  await step('the broker is stopped', async () => {
    const connections = visit.lock.link.connections;
    await mosquitto.stop();
    const [unlock] = await Promise.all([visit.tap(), crowd.isServed()]);
    assert.equal(unlock, 'failed');
    const alerts = await owner.list<Schemas['Alert']>('/admin/alerts?resolved=false');
    assert.ok(alerts.some(({ order_id }) => order_id === visit.id));
    const metrics = await fetch(`${nodes[0].url}/metrics`, { headers: { Authorization: `Bearer ${owner.token}` } });
    assert.match(await metrics.text(), /^wuren_broker_up 0$/m);
    await mosquitto.start();
    await visit.lock.link.reconnected(connections);
  });

  await step('every node is restarted in turn', async () => {
    for (const node of await roll()) {
      assert.equal(await node.process().stop('SIGTERM'), 0);
      await businessGoesOn();
      await node.start();
    }
  });

  await cluster.step('all that was acknowledged is there, nothing twice, and the five promises hold', async (t) => {
    await crowd.leave();
    await crowd.audit();
    await nodes[0].run('check');
    // Those that have failed are listed until they succeed.
    await eventually(async () => assert.deepEqual(await owner.list('/admin/jobs'), []), PATIENCE);
    for (const node of nodes) assert.doesNotMatch(node.log(), /panicked|mock-admin-password|mock-secret-key/);
    assert.ok(Client.repeats > 0, 'No fault was felt.');
    const payments = cluster.wechatPay.books.trades.filter(({ received }) => received > 0);
    const refunds = payments.flatMap(({ refunds }) => refunds);
    t.diagnostic(
      `${crowd.receipts.size} orders, ${payments.length} payments, ${refunds.length} refunds, ${Client.repeats} repeats`,
    );
  });
});
