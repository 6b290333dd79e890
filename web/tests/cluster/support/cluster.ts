// Three nodes behind nginx, which reach PostgreSQL, Redis and Mosquitto over TLS. They are a sandbox on real time.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../../src/shared/api';
import { layCable } from '../../hardware/emulators/port';
import { ADMIN, startMosquitto } from '../../hardware/support/mosquitto';
import { startWechatPay } from '../../mocks/wechatPay';
import { makeCertificate } from '../../support/certificate';
import { startChild, type Child } from '../../support/child';
import { eventually } from '../../support/eventually';
import { temporaryFolder } from '../../support/folder';
import { freeAddresses } from '../../support/ports';
import { binary, serviceUrls } from '../../support/server';
import { Client, PATIENCE } from './client';
import { startBucket, startNginx, startPostgres, startRedis } from './services';

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
export type Node = Cluster['nodes'][number];

export async function startCluster(t: TestContext) {
  const tls = await makeCertificate(t);
  const [postgres, redis, bucket, mosquitto, wechatPay] = await Promise.all([
    startPostgres(t, tls),
    startRedis(t, tls),
    startBucket(t),
    startMosquitto(t, { tls }),
    startWechatPay(t),
  ]);
  const key = randomBytes(32).toString('hex');
  const shared = {
    SSL_CERT_FILE: tls.certificate,
    WUREN_DATABASE: postgres.url,
    WUREN_REDIS: redis.url,
    WUREN_BUCKET: bucket.url,
    WUREN_MQTT_URL: mosquitto.tlsUrl.replace('//', `//${ADMIN.username}:${ADMIN.password}@`),
    WUREN_MQTT_DYNAMIC_SECURITY: 'true',
    // Every member signs in from one address.
    WUREN_RATE_LIMIT: '1000',
  };

  /** A node that has not been started. `changes` replace its variables. */
  async function addNode(changes: NodeJS.ProcessEnv = {}, ownKey = key) {
    const [folder, [address = '']] = [temporaryFolder(t), await freeAddresses(1)];
    writeFileSync(join(folder, 'secret.key'), ownKey);
    // It has a cable of its own to the database, which can be cut.
    const cable = await layCable(t, postgres.url);
    const WUREN_DATABASE = postgres.url.replace(new URL(postgres.url).host, cable.port.address);
    const variables = { ...shared, WUREN_DATABASE, WUREN_DATA: folder, ...changes };
    const runs: Child[] = [];
    const url = `http://${address}`;
    const flags = ['--listen', address, '--trusted-proxy', '127.0.0.1/32', ...serviceUrls({ 'wechat-pay': wechatPay })];
    const process = () => runs.at(-1) ?? assert.fail('It has not been started.');
    const launch = () => void runs.push(startChild(t, binary, ['serve', '--sandbox', ...flags], variables));
    return {
      ...{ address, url, folder, cable, process },
      log: () => runs.map((run) => run.output()).join(''),
      async start(): Promise<void> {
        launch();
        const isReady = async () => (await fetch(`${url}/readyz`).catch(() => undefined))?.ok;
        await eventually(async () => assert.ok(await isReady(), process().output()), PATIENCE);
      },
      /** Fails unless it refuses to start, in these words. */
      async refuses(words: RegExp): Promise<void> {
        launch();
        assert.equal(await process().ended, 1);
        assert.match(process().output(), words);
      },
      async run(command: string): Promise<string> {
        const child = startChild(t, binary, [command], variables);
        assert.equal(await child.ended, 0, child.output());
        return child.output().trim();
      },
    };
  }

  const nodes = [await addNode(), await addNode(), await addNode()] as const;
  // All three find an empty database.
  await Promise.all(nodes.map((node) => node.start()));
  const nginx = await startNginx(
    t,
    nodes.map(({ address }) => address),
    tls,
  );
  const owner = new Client(nginx.url, await nodes[0].run('token'));

  /** Waits until just these nodes are ready and one of them leads. The leader comes first. */
  const roll = (alive: readonly (typeof nodes)[number][] = nodes) =>
    eventually(async () => {
      const listed = await owner.at(alive[0] ?? nginx).list<Schemas['Node']>('/admin/nodes');
      const ranked = listed.filter(({ ready }) => ready).sort((a, b) => Number(b.leader) - Number(a.leader));
      assert.deepEqual(
        [listed.length, ranked.length, ranked.filter(({ leader }) => leader).length],
        [alive.length, alive.length, 1],
      );
      const found = ranked.map(
        ({ name }) => alive.find(({ address }) => name.endsWith(`:${address.split(':')[1]}`)) ?? assert.fail(name),
      );
      return found as [(typeof nodes)[number], (typeof nodes)[number], (typeof nodes)[number]];
    }, PATIENCE);

  let isBroken = false;
  /** A subtest. One that fails shows the nodes' logs, and leaves the cluster in no state for the next. */
  const step = (name: string, run: (t: TestContext) => Promise<void>) =>
    t.test(name, { skip: isBroken }, (t) =>
      run(t).catch((error: unknown) => {
        isBroken = true;
        for (const node of nodes) t.diagnostic(`${node.address}\n${node.log().slice(-3000)}`);
        throw error;
      }),
    );

  return { postgres, redis, bucket, mosquitto, wechatPay, nginx, nodes, owner, addNode, roll, step };
}
