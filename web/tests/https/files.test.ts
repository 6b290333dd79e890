// HTTPS from certificate files.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { test, type TestContext } from 'node:test';
import WebSocket from 'ws';
import { type Certificate, makeCertificate } from '../support/certificate';
import { eventually } from '../support/eventually';
import { temporaryFolder } from '../support/folder';
import { freeAddresses } from '../support/ports';
import { ANY_PORTS, begin, send, serve, wuren } from './support';

const flagsFor = ({ certificate, key }: Certificate) => ['--https-certificate', certificate, '--https-key', key];

async function start(t: TestContext, ...more: string[]) {
  const files = await makeCertificate(t);
  const data = ['--data', temporaryFolder(t)];
  const flags = [...data, '--sandbox', '--https-listen', '127.0.0.1:0', ...flagsFor(files), ...more];
  const server = await serve(t, flags);
  return { server, files, data, flags, to: { port: server.port, ca: readFileSync(files.certificate) } };
}

const SIGN_IN = { method: 'POST', path: '/api/v1/sandbox/members' };
const MEMBER = { phone: '13800000001' };

test('it serves the apps and WebSockets, and answers what has begun before it stops', async (t) => {
  const { server, to } = await start(t);
  // It never begins its handshake, and holds up neither the others nor the stop.
  const silent = connect(to.port, '127.0.0.1').resume();
  const silentClosed = once(silent, 'close');
  await assert.rejects(fetch(`http://127.0.0.1:${to.port}/`));
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3'] as const) {
    assert.match((await send({ ...to, path: '/admin', maxVersion })).body, /<script/);
  }

  const { token } = JSON.parse((await send({ ...to, ...SIGN_IN }, MEMBER)).body) as { token: string };
  const socket = new WebSocket(`wss://127.0.0.1:${to.port}/api/v1/ws`, ['bearer', token], { ca: to.ca });
  assert.match(String(await once(socket, 'message')), /"type":"hello"/);
  const socketClosed = once(socket, 'close');

  const { sending, answer } = begin({ ...to, ...SIGN_IN, headers: { Expect: '100-continue' } });
  await once(sending, 'continue');
  server.signal('SIGTERM');
  await silentClosed;
  await assert.rejects(send({ ...to, path: '/healthz' }), /ECONNREFUSED/);
  sending.end(JSON.stringify(MEMBER));
  assert.match((await answer).body, /"token"/);
  await socketClosed;
  assert.equal(await server.ended, 0);
  assert.doesNotMatch(server.output(), /still open/);
});

test('each client is limited by its own address', async (t) => {
  const { to } = await start(t, '--rate-limit', '1');
  let claimed = 0;
  const statusFrom = async (localAddress: string) => {
    const headers = { 'X-Forwarded-For': `192.0.2.${++claimed}` };
    return (await send({ ...to, path: '/api/v1/site', localAddress, headers })).status;
  };
  await eventually(async () => assert.equal(await statusFrom('127.0.0.2'), 429));
  assert.equal(await statusFrom('127.0.0.3'), 200);
});

test('a renewed certificate is used as soon as both files are in place', async (t) => {
  const { server, files, to } = await start(t);
  const renewed = await makeCertificate(t);
  const answers = async (ca: Buffer) => assert.equal((await send({ ...to, ca, path: '/healthz' })).body, 'ok');

  rmSync(files.certificate);
  await answers(to.ca);
  copyFileSync(renewed.certificate, files.certificate);
  await answers(to.ca);
  await answers(to.ca);
  copyFileSync(renewed.key, files.key);
  await answers(readFileSync(renewed.certificate));
  await assert.rejects(answers(to.ca), /self-signed/);

  await eventually(() => assert.match(server.output(), /cannot read[^]*is not the key of[^]*renewed certificate/));
  assert.equal(server.output().match(/keeping the earlier/g)?.length, 2);
});

test('plain HTTP is redirected, with its path and query', async (t) => {
  const [plain = ''] = await freeAddresses(1);
  const { to } = await start(t, '--redirect-listen', plain);
  const { status, headers } = await fetch(`http://${plain}/spaces/1?at=%E8%8C%B6`, { redirect: 'manual' });
  assert.deepEqual([status, headers.get('Location')], [308, `https://127.0.0.1:${to.port}/spaces/1?at=%E8%8C%B6`]);
});

test('the doctor reaches the public address, and sees a certificate that is about to expire', async (t) => {
  const { files, data, flags, to } = await start(t);
  const headers = { Authorization: `Bearer ${(await wuren(t, ['token', ...data])).printed.trim()}` };
  const brand = { public_url: `https://127.0.0.1:${to.port}` };
  assert.equal(
    (await send({ ...to, method: 'PUT', path: '/api/v1/admin/settings/brand', headers }, brand)).status,
    200,
  );
  const doctor = async (environment = {}) => (await wuren(t, ['doctor', ...flags], environment)).printed;

  const trusting = await doctor({ SSL_CERT_FILE: files.certificate });
  assert.match(trusting, /certificate expires in 47 hours/);
  assert.doesNotMatch(trusting, /does not answer|no public address|--trusted-proxy/);
  rmSync(files.key);
  assert.match(await doctor(), /certificate cannot be used \(cannot read[^]*does not answer/);
});

test('a mistake in the flags or files is named before any data is made', async (t) => {
  const [own, other] = [await makeCertificate(t), await makeCertificate(t)];
  const { server } = await start(t);
  const data = temporaryFolder(t);
  const local = ['--https-listen', '127.0.0.1:0'];
  const directory = ['--acme-directory', `https://127.0.0.1:${server.port}/`];
  const mistakes: [string[], RegExp][] = [
    [[...local, ...flagsFor({ ...own, key: `${data}/absent` })], /cannot read .*absent/],
    [[...local, ...flagsFor({ ...own, key: other.key })], /is not the key of/],
    [[...local, ...flagsFor({ ...own, key: own.certificate })], /holds no PEM private key/],
    [[...local, ...flagsFor({ ...own, certificate: own.key })], /holds no whole PEM certificate/],
    [['--https-listen', `127.0.0.1:${server.port}`, ...flagsFor(own)], /cannot listen on/],
    [[...local, '--https-certificate', own.certificate], /required[^]*--https-key/],
    [local, /required[^]*--acme-domain/],
    [[...local, ...directory, '--acme-domain', 'shop.test', ...flagsFor(own)], /cannot be used with/],
    [[...local, ...directory, '--acme-domain', 'https://shop.test'], /expected a domain/],
    [[...local, ...directory, '--acme-domain', '*.shop.test'], /expected a domain/],
    [[...local, '--acme-domain', 'shop.test', '--acme-directory', 'pebble'], /begins with https/],
  ];
  for (const [flags, reason] of mistakes) {
    const { code, printed } = await wuren(t, ['serve', '--data', data, ...ANY_PORTS, ...flags]);
    assert.match(printed, reason);
    assert.notEqual(code, 0);
  }
  assert.deepEqual(readdirSync(data), []);
});
