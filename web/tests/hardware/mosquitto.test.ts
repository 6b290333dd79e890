import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/eventually';
import { Tasmota } from './emulators/tasmota';
import { deadlineSuite, isolationSuite } from './support/brokerSuite';
import { MQTT_MODELS, POWER, rig, WIRING } from './support/models';
import { openSite, see } from './support/site';
import { driverSuite, enter, RETRY, seePower } from './support/suite';

test('Mosquitto', async (t) => {
  const site = await openSite(t, { broker: 'mosquitto' });

  for (const model of MQTT_MODELS) await driverSuite(t, site, model);
  await isolationSuite(t, site);
  await deadlineSuite(t, site);

  await t.test('a Tasmota gets its settings, though it says that it is online before it listens', async (t) => {
    const device = await site.addDevice(t, { driver: 'tasmota', wiring: WIRING });
    const tasmota = new Tasmota(t, device.login, { wiring: WIRING, now: site.clock.now });
    tasmota.settings.pulseTimes.set(POWER, 30);
    tasmota.link.subscribesAfter = see(device.view, { online: true }).then(() => site.wait());
    await tasmota.plugIn();
    const installed = rig(site, device, tasmota);
    await installed.settle();
    await site.wait(RETRY);
    await eventually(() => assert.deepEqual([tasmota.settings.powerOnState, tasmota.settings.telePeriod], [0, 30]));
    await enter(installed);
    await seePower(installed, true);
  });

  await t.test('the broker’s password is not logged', () => {
    assert.doesNotMatch(site.server.output(), /mock-admin-password/);
  });

  await site.check();
});
