// Installs what `scripts/package` built, and runs the main job on it. `scripts/test-services package` runs this as
// root, in a network of its own and over a layer that takes every change to the system.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { startChild } from '../support/child';
import { connectDevice } from '../support/device';
import { eventually } from '../support/eventually';
import { temporaryFolder } from '../support/folder';
import { type CallOptions, cleanEnvironment, request, type Server } from '../support/server';

const ORIGIN = 'http://127.0.0.1:8080';
const DATA = '/var/lib/wuren';
const SETTINGS = '/etc/wuren.env';

const built = process.env.WUREN_TEST_PACKAGES ?? assert.fail('Run `scripts/test-services package`.');
const builtFile = (ending: string) => join(built, readdirSync(built).find((name) => name.endsWith(ending)) ?? ending);

const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { env: cleanEnvironment(), encoding: 'utf8' }).trim();

async function call<T = { id: string }>(method: string, path: string, options?: CallOptions): Promise<T> {
  const { status, body } = await request<T>(method, `${ORIGIN}/api/v1${path}`, options);
  assert.ok(status < 300, `${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
  return body;
}

async function serve(t: TestContext, program: string, ...flags: string[]) {
  const server = startChild(t, program, ['serve', ...flags]);
  await eventually(() => assert.match(server.output(), /Listening on/));
  return server;
}

/** A guest books and pays, and the door opens. Returns how to look at the order again. */
async function doTheMainJob(t: TestContext, owner: string) {
  const admin = (path: string, body: object) => call('POST', `/admin/${path}`, { body, token: owner });
  const shop = await admin('shops', { name: '半山茶舍', timezone: 'Asia/Shanghai' });
  const plan = await admin('rate-plans', { name: '茶室', hourly: 4000 });
  const place = { shop_id: shop.id, name: '听雨轩' };
  const room = await admin('spaces', { ...place, kind: 'tea', capacity: 6, rate_plan_id: plan.id });
  const outputs = [{ channel: 1, role: 'door', space_ids: [room.id] }];
  const server = { mqttUrl: 'mqtt://127.0.0.1:1883', call } as Server;
  const lock = await connectDevice(t, server, await admin('devices', { ...place, driver: 'wuren', outputs }));

  const { token } = await call<{ token: string }>('POST', '/sandbox/members', { body: { phone: '13800000001' } });
  const post = (path: string, body: object = {}) => call('POST', path, { body, token });
  const minute = (ahead: number) => new Date((Math.floor(Date.now() / 60_000) + ahead) * 60_000).toISOString();
  const order = await post('/bookings', { space_id: room.id, start: minute(5), end: minute(125) });
  const payment = await post(`/orders/${order.id}/payments`, { provider: 'sandbox' });
  await post(`/sandbox/payments/${payment.id}/succeed`);
  await post(`/orders/${order.id}/open`);

  const isInProgress = async () =>
    assert.equal((await call<{ state: string }>('GET', `/orders/${order.id}`, { token })).state, 'in_progress');
  await eventually(isInProgress);
  assert.deepEqual(lock.actionsOn(1), ['open']);
  return isInProgress;
}

test('the tarball does the main job in an empty folder', async (t) => {
  const unpacked = temporaryFolder(t);
  run('tar', '-xzf', builtFile('.tar.gz'), '--strip-components=1', '-C', unpacked);
  const wuren = join(unpacked, 'wuren');
  process.chdir(temporaryFolder(t));
  t.after(() => process.chdir('/'));

  const server = await serve(t, wuren, '--sandbox');
  for (const app of ['/', '/admin', '/work']) assert.match(await (await fetch(ORIGIN + app)).text(), /<script/);
  await doTheMainJob(t, run(wuren, 'token'));
  assert.equal(run(wuren, 'check'), 'All five promises hold.');
  assert.equal(await server.stop('SIGTERM'), 0);
  assert.deepEqual(readdirSync('.'), ['data']);
});

test('the Debian package does the main job as its own user, and its data outlives it', async (t) => {
  process.chdir('/');
  assert.match(run('dpkg', '--install', builtFile('.deb')), /systemctl enable --now wuren/);
  assert.deepEqual(readdirSync(DATA), []);
  const unit = spawnSync('systemd-analyze', ['verify', 'wuren.service'], { encoding: 'utf8' });
  assert.deepEqual([unit.status, unit.stderr.match(/.*wuren.*/g)], [0, null], unit.stderr);
  assert.match(readFileSync('/usr/share/bash-completion/completions/wuren', 'utf8'), /doctor/);

  const help = run('wuren', 'serve', '--help');
  for (const [name] of readFileSync(SETTINGS, 'utf8').matchAll(/WUREN_\w+(?==)/g))
    assert.match(help, new RegExp(`${name}\\b`));
  appendFileSync(SETTINGS, `WUREN_SANDBOX=true\nWUREN_MONITOR_URL=${ORIGIN}/healthz?a=1&b=2`);

  let server = await serve(t, 'wurenctl');
  const isInProgress = await doTheMainJob(t, run('wurenctl', 'token'));
  const doctor = spawnSync('wurenctl', ['doctor'], { env: cleanEnvironment(), encoding: 'utf8' });
  assert.match(doctor.stdout, /This is a sandbox/);
  assert.doesNotMatch(doctor.stdout, /not running|--monitor-url/);
  assert.equal(await server.stop('SIGTERM'), 0);
  const user = Number(run('id', '-u', 'wuren'));
  for (const path of [DATA, `${DATA}/wuren.db`, `${DATA}/secret.key`]) {
    const { uid, mode } = statSync(path);
    assert.deepEqual([uid, mode & 0o077], [user, 0], path);
  }

  run('dpkg', '--remove', 'wuren');
  assert.ok(!existsSync('/usr/bin/wuren'));
  run('dpkg', '--install', builtFile('.deb'));
  server = await serve(t, 'wurenctl');
  await isInProgress();
  await server.stop('SIGTERM');

  run('dpkg', '--purge', 'wuren');
  assert.deepEqual([SETTINGS, `${DATA}/wuren.db`].map(existsSync), [false, true]);
});
