// Real PostgreSQL, Redis, SeaweedFS and nginx, each on free loopback ports for the length of a test.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import type { Certificate } from '../../support/certificate';
import { startChild, type Child } from '../../support/child';
import { eventually } from '../../support/eventually';
import { temporaryFolder } from '../../support/folder';
import { freeAddresses } from '../../support/ports';

const START_PATIENCE = 90_000;

const freePorts = async (count: number) => (await freeAddresses(count)).map((address) => address.split(':')[1] ?? '');
const seePrinted = (child: Child, words: RegExp) =>
  eventually(() => assert.match(child.output(), words), START_PATIENCE);

/** It accepts nothing but TLS. */
export async function startPostgres(t: TestContext, tls: Certificate) {
  const folder = temporaryFolder(t);
  const [port] = await freePorts(1);
  const [data, certificate, key] = [join(folder, 'data'), join(folder, 'server.crt'), join(folder, 'server.key')];
  cpSync(tls.certificate, certificate);
  cpSync(tls.key, key);
  // It will not run as root.
  const isRoot = userInfo().uid === 0;
  if (isRoot) execFileSync('chown', ['-R', 'nobody', folder]);
  const user = isRoot ? ['--reuid=nobody', '--regid=nogroup', '--clear-groups'] : [];
  const run = (...words: string[]) => startChild(t, 'setpriv', [...user, ...words], {}, 'SIGQUIT');

  const init = run('initdb', '-D', data, ...'-A trust -U wuren -E UTF8 --no-locale --no-sync'.split(' '));
  assert.equal(await init.ended, 0, init.output());
  writeFileSync(join(data, 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 trust\n');
  const settings = ['ssl=on', `ssl_cert_file=${certificate}`, `ssl_key_file=${key}`, 'max_connections=200'];

  let child: Child;
  async function start(): Promise<void> {
    child = run(
      'postgres',
      '-D',
      data,
      '-h',
      '127.0.0.1',
      '-p',
      `${port}`,
      '-k',
      folder,
      ...settings.map((setting) => `--${setting}`),
    );
    await seePrinted(child, /ready to accept connections/);
  }
  await start();
  return {
    url: `postgres://wuren@127.0.0.1:${port}/postgres?sslmode=verify-full`,
    start,
    /** Without a checkpoint, so that the next start is a recovery. */
    crash: () => child.stop('SIGQUIT'),
  };
}

/** It accepts nothing but TLS, and keeps nothing. */
export async function startRedis(t: TestContext, { certificate, key }: Certificate) {
  const folder = temporaryFolder(t);
  const [port = ''] = await freePorts(1);
  const socket = join(folder, 'redis.sock');
  let child: Child;
  async function start(): Promise<void> {
    child = startChild(t, 'redis-server', [
      ...['--bind', '127.0.0.1', '--port', '0', '--unixsocket', socket, '--dir', folder, '--save', ''],
      ...['--tls-port', port, '--tls-cert-file', certificate, '--tls-key-file', key, '--tls-auth-clients', 'no'],
    ]);
    await seePrinted(child, /Ready to accept connections/);
  }
  await start();
  return {
    url: `rediss://127.0.0.1:${port}`,
    start,
    stop: () => child.stop(),
    signal: (name: NodeJS.Signals) => child.signal(name),
    ask: (...words: string[]) => execFileSync('redis-cli', ['-s', socket, ...words], { encoding: 'utf8' }).trim(),
  };
}

/** SeaweedFS with one bucket, which takes only signed requests. */
export async function startBucket(t: TestContext) {
  const folder = temporaryFolder(t);
  const parts = ['master', 'volume', 'filer', 's3'];
  const ports = await freePorts(parts.length * 2);
  const [, , , , filer, , s3] = ports;
  const [accessKey, secretKey] = ['mock-access-key', 'mock-secret-key'];
  const identity = { name: 'wuren', credentials: [{ accessKey, secretKey }], actions: ['Read', 'Write', 'List'] };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const child = startChild(t, 'weed', [
    ...['server', '-s3', `-dir=${folder}`, '-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-s3.ip.bind=127.0.0.1'],
    ...parts.flatMap((part, index) => [
      `-${part}.port=${ports[index * 2]}`,
      `-${part}.port.grpc=${ports[index * 2 + 1]}`,
    ]),
    ...['-master.telemetry=false', '-master.volumeSizeLimitMB=16', '-volume.max=32', '-volume.minFreeSpace=0'],
    ...['-s3.port.iceberg=0', `-s3.config=${folder}/s3.json`],
    ...[`-s3.localSocket=${folder}/s3.sock`, `-filer.localSocket=${folder}/filer.sock`],
  ]);
  // A folder under /buckets is a bucket.
  const body = new FormData();
  body.set('file', new Blob(['a'.repeat(4096)]), 'first');
  await eventually(async () => {
    const answer = await fetch(`http://127.0.0.1:${filer}/buckets/files/`, { method: 'POST', body });
    assert.ok(answer.ok, child.output());
    assert.equal((await fetch(`http://127.0.0.1:${s3}/files/first`)).status, 403);
  }, START_PATIENCE);
  return {
    url: `s3://${accessKey}:${secretKey}@files/wuren?endpoint=http://127.0.0.1:${s3}`,
    stop: () => child.stop(),
  };
}

/** Runs `deploy/nginx.conf` before these nodes, with a port without TLS beside its own. */
export async function startNginx(t: TestContext, nodes: string[], tls: Certificate) {
  const folder = temporaryFolder(t);
  const [redirect, secure, plain] = await freeAddresses(3);
  const example = readFileSync(join(import.meta.dirname, '../../../../deploy/nginx.conf'), 'utf8')
    .replace(/server 127.0.0.1:8080(.*)/, (_, rest) => nodes.map((node) => `server ${node}${rest}`).join('\n'))
    .replace('listen 80;', `listen ${redirect};`)
    .replace('listen 443 ssl;', `listen ${secure} ssl; listen ${plain};`)
    .replace('/etc/ssl/wuren/fullchain.pem', tls.certificate)
    .replace('/etc/ssl/wuren/privkey.pem', tls.key);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const settings = join(folder, 'nginx.conf');
  writeFileSync(
    settings,
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${paths.join(' ')}\n${example} }`,
  );
  const child = startChild(t, 'nginx', ['-p', folder, '-c', settings, '-e', 'stderr']);
  const url = `http://${plain}`;
  await eventually(async () => assert.ok((await fetch(`${url}/healthz`).catch(() => undefined))?.ok, child.output()));
  return { url };
}
