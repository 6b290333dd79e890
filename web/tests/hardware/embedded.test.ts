import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import mqtt from 'mqtt';
import { makeCertificate } from '../support/certificate';
import { eventually } from '../support/eventually';
import { freeAddresses } from '../support/ports';
import { clientOptions, subscribe } from './emulators/mqtt';
import { layCable } from './emulators/port';
import { deadlineSuite, isolationSuite } from './support/brokerSuite';
import { DOOR, MQTT_MODELS, SHELLY, TASMOTA, ZIGBEE } from './support/models';
import { assertHas, openSite, see } from './support/site';
import { driverSuite, enter, PAST_DEADLINE, seePower } from './support/suite';

test('the embedded broker', async (t) => {
  const { certificate, key } = await makeCertificate(t);
  const flags = ['--mqtt-tls-certificate', certificate, '--mqtt-tls-key', key];
  const ca = readFileSync(certificate);
  const [secure = ''] = await freeAddresses(1);
  const site = await openSite(t, { flags: ['--mqtt-tls-listen', secure, ...flags] });

  for (const model of MQTT_MODELS) await driverSuite(t, site, model);
  await isolationSuite(t, site);
  await deadlineSuite(t, site);

  for (const model of [TASMOTA, SHELLY, ZIGBEE])
    await t.test(`${model.name}: an unlock that is stuck in the network is discarded at its deadline`, async (t) => {
      const cable = await layCable(t, site.mqttUrl);
      const rig = await model.install(t, site, { login: { url: cable.url } });
      const visit = await rig.book(DOOR);
      cable.stall();
      await visit.tap();
      await eventually(() => assert.match(cable.waiting(), /POWER1|toggle_after|UNLOCK/));
      await site.wait(PAST_DEADLINE);
      await see(visit.unlock, { state: 'failed' });
      await eventually(() => assert.ok(cable.ends() > 0, 'The connection was left open.'));
      cable.resume();
      await rig.emulator.link.reconnected(1);
      await rig.settle();
      assert.equal(rig.emulator.asked(DOOR), 0);
    });

  await t.test('TLS has the same logins and topics, and nothing in the clear', async (t) => {
    const ports = [site.mqttUrl, secure].map((address) => Number(address.split(':').at(-1)));
    assertHas(await site.admin('GET', 'gateway'), { mqtt_port: ports[0], mqtt_tls_port: ports[1] });

    for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
      const login = { url: `mqtts://${secure}`, options: { ca, ...{ maxVersion } } };
      const rig = await SHELLY.install(t, site, { login });
      await enter(rig);
      await seePower(rig, true);
    }

    const { login } = await site.addDevice(t, { driver: 'wuren', wiring: { doors: [], relays: [] } });
    const signIn = (scheme: string, options: object) =>
      mqtt.connectAsync(`${scheme}://${secure}`, { ...clientOptions(login), ...options }, false);
    await assert.rejects(signIn('mqtts', { ca, password: 'wrong' }), /Connection refused/);
    await assert.rejects(signIn('mqtts', {}), /self.signed/);
    await assert.rejects(signIn('mqtt', {}));
    const client = await signIn('mqtts', { ca });
    t.after(() => client.endAsync(true));
    assert.deepEqual(
      [await subscribe(client, '#'), await subscribe(client, `wuren/${login.id}/command`)],
      [false, true],
    );
  });

  await site.check();
});
