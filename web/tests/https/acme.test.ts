// HTTPS by ACME, from a real Pebble that checks each domain by connecting to the server.
import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { makeCertificate } from '../support/certificate';
import { startChild } from '../support/child';
import { eventually } from '../support/eventually';
import { temporaryFolder } from '../support/folder';
import { freeAddresses } from '../support/ports';
import { portOf, send, serve, wuren } from './support';

/** Every domain leads to 127.0.0.1, where Pebble looks for the server at `https`. */
async function startPebble(t: TestContext, settings = {}) {
  const { certificate, key } = await makeCertificate(t);
  const [acme = '', management = '', dns = '', dnsManagement = '', https = ''] = await freeAddresses(5);
  const unused = ['-http01', '', '-https01', '', '-tlsalpn01', '', '-defaultIPv6', ''];
  const names = startChild(t, 'pebble-challtestsrv', ['-dns01', dns, '-management', dnsManagement, ...unused]);
  await eventually(() => assert.match(names.output(), /Starting management server/));

  const config = join(temporaryFolder(t), 'pebble.json');
  const addresses = { listenAddress: acme, managementListenAddress: management, tlsPort: portOf(https) };
  writeFileSync(config, JSON.stringify({ pebble: { ...addresses, certificate, privateKey: key, ...settings } }));
  const steady = { PEBBLE_VA_NOSLEEP: '1', PEBBLE_WFE_NONCEREJECT: '0' };
  const pebble = startChild(t, 'pebble', ['-config', config, '-dnsserver', dns], steady);
  const ask = (address: string, path: string) => send({ port: portOf(address), ca: readFileSync(certificate), path });
  await eventually(() => ask(acme, '/dir'));
  const root = (await eventually(() => ask(management, '/roots/0'))).body;

  const data = temporaryFolder(t);
  const domains = ['--acme-domain', 'Shop.test,www.shop.test', '--acme-email', 'owner@shop.test'];
  const flags = ['--data', data, ...domains, '--acme-directory', `https://${acme}/dir`];
  return {
    pebble,
    data,
    flags,
    port: portOf(https),
    startServer: (listen = https) => serve(t, [...flags, '--https-listen', listen], { SSL_CERT_FILE: certificate }),
    /** Returns which certificate was shown. */
    async visit(servername = 'shop.test') {
      const answer = await send({ port: portOf(https), ca: root, servername, path: '/readyz' });
      assert.equal(answer.body, 'ok');
      return answer.certificate;
    },
  };
}

test('it gets a certificate for its domains, and keeps it across a restart', async (t) => {
  const { pebble, data, flags, port, startServer, visit } = await startPebble(t);
  const server = await startServer();
  assert.ok(server.output().includes(`https://shop.test:${port}/admin/setup#`), server.output());
  assert.match((await wuren(t, ['owner-link', ...flags])).printed, /^https:\/\/shop.test\/admin\/setup#/);
  await eventually(() => assert.match(server.output(), /stored the certificate/), 60_000);
  const first = await visit();
  assert.equal(await visit('www.shop.test'), first);
  assert.equal(statSync(join(data, 'acme')).mode & 0o077, 0);

  assert.equal(await server.stop('SIGTERM'), 0);
  await pebble.stop();
  await startServer();
  assert.equal(await eventually(visit), first);
});

test('it renews a certificate while it runs', async (t) => {
  const { startServer, visit } = await startPebble(t, { certificateValidityPeriod: 6 });
  await startServer();
  const first = await eventually(visit, 60_000);
  await eventually(async () => assert.notEqual(await visit(), first), 60_000);
});

test('it says why when the authority cannot reach it, and runs on', async (t) => {
  const { startServer } = await startPebble(t);
  const server = await startServer('127.0.0.1:0');
  await eventually(() => assert.match(server.output(), /could not check the domain.*port 443: \S/), 60_000);
  assert.equal(await server.stop('SIGTERM'), 0);
});
