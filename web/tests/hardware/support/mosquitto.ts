// A real Mosquitto on a free loopback port, which keeps its sessions and retained messages across a restart.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import type { Certificate } from '../../support/certificate';
import { eventually } from '../../support/eventually';
import { freeAddresses } from '../../support/ports';
import { startChild, type Child } from '../../support/child';
import { temporaryFolder } from '../../support/folder';

export const ADMIN = { username: 'wuren', password: 'mock-admin-password' };

export type Mosquitto = Awaited<ReturnType<typeof startMosquitto>>;

function findPlugin(): string {
  const folders = [
    '/usr/local/lib',
    '/usr/lib64',
    '/usr/lib',
    ...readdirSync('/usr/lib').map((name) => `/usr/lib/${name}`),
  ];
  const plugin = folders.map((folder) => join(folder, 'mosquitto_dynamic_security.so')).find(existsSync);
  assert.ok(plugin, 'Mosquitto is missing. `scripts/test-services hardware` installs it.');
  return plugin;
}

/** Without `secured`, anybody can connect and do anything. With `tls`, it listens at `tlsUrl` too. */
export async function startMosquitto(
  t: TestContext,
  { secured = true, tls = undefined as Certificate | undefined } = {},
) {
  const folder = temporaryFolder(t);
  const [address = '', tlsAddress = ''] = await freeAddresses(2);
  const [settings, accounts] = [join(folder, 'mosquitto.conf'), join(folder, 'accounts.json')];
  const lines = [
    `user ${userInfo().username}`,
    `listener ${address.split(':')[1]} 127.0.0.1`,
    `allow_anonymous ${!secured}`,
    'set_tcp_nodelay true',
    'persistence true',
    `persistence_location ${folder}/`,
    ...(secured ? [`plugin ${findPlugin()}`, `plugin_opt_config_file ${accounts}`] : []),
    ...(tls
      ? [`listener ${tlsAddress.split(':')[1]} 127.0.0.1`, `certfile ${tls.certificate}`, `keyfile ${tls.key}`]
      : []),
  ];
  writeFileSync(settings, `${lines.join('\n')}\n`);
  if (secured) {
    const init = startChild(t, 'mosquitto_ctrl', ['dynsec', 'init', accounts, ADMIN.username, ADMIN.password]);
    assert.equal(await init.ended, 0, init.output());
  }

  let child: Child;
  async function start(): Promise<void> {
    child = startChild(t, 'mosquitto', ['-c', settings]);
    await eventually(() => assert.match(child.output(), / running/));
  }
  await start();
  return { url: `mqtt://${address}`, tlsUrl: `mqtts://${tlsAddress}`, start, stop: () => child.stop('SIGTERM') };
}
