// The traps of each maker's MQTT format, and the speakers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/eventually';
import { connectMqttSpeaker, startHttpSpeaker } from './emulators/speakers';
import { Tasmota } from './emulators/tasmota';
import { zigbeeName } from './emulators/zigbee2mqtt';
import { DOOR, OTHER_DOOR, POWER, rig, SHELLY, TASMOTA, WIRING, ZIGBEE } from './support/models';
import { assertHas, openSite, see } from './support/site';
import { enter, PAST_DEADLINE, RETRY, seePower, tapThrough } from './support/suite';

const NO_WIRING = { doors: [], relays: [] };

test('makers', async (t) => {
  const site = await openSite(t);
  const { wait, clock } = site;
  const room = await site.addRoom();
  const output = (channel: number, more: object = {}) => [{ channel, role: 'power', space_ids: [room], ...more }];

  for (const model of [TASMOTA, SHELLY, ZIGBEE])
    await t.test(`${model.name}: a press of the button is undone, on as well as off`, async (t) => {
      const rig = await model.install(t, site, { topic: `${model.name}_Room-1` });
      rig.emulator.press(POWER);
      await seePower(rig, false);
      await enter(rig);
      await seePower(rig, true);
      await rig.settle();
      rig.emulator.press(POWER);
      await rig.settle();
      await wait(RETRY);
      await seePower(rig, true);
    });

  await t.test('tasmota', async (t) => {
    await t.test('channel 0, which is every relay, cannot be configured', async () => {
      for (const channel of [0, 33])
        await site.refusesDevice('channel', { driver: 'tasmota', outputs: output(channel) });
      for (const pulse_ms of [0, 99, 60_001])
        await site.refusesDevice('pulse_ms', { driver: 'tasmota', setup: { pulse_ms } });
    });

    await t.test(
      'stored settings are put right, and its group topics are refused without a disconnection',
      async (t) => {
        const device = await site.addDevice(t, { driver: 'tasmota', wiring: WIRING });
        const tasmota = new Tasmota(t, device.login, { wiring: WIRING, now: clock.now });
        tasmota.settings.pulseTimes.set(POWER, 30);
        await tasmota.plugIn();
        const installed = rig(site, device, tasmota);
        await enter(installed);
        await seePower(installed, true);
        assertHas(tasmota.settings, { telePeriod: 30, powerOnState: 0 });
        assert.deepEqual([...tasmota.link.refusedFilters], ['cmnd/tasmotas/#', 'cmnd/DVES_83BB10_fb/#']);
        assert.equal(tasmota.link.connections, 1);

        // Somebody clears the door's timer in the device's own console.
        tasmota.settings.pulseTimes.set(OTHER_DOOR, 0);
        await enter(installed, OTHER_DOOR);
        assert.equal(tasmota.pulseMs, 3000);
      },
    );

    await t.test('a pulse is in tenths up to 111, and beyond that in seconds plus 100', async (t) => {
      for (const pulse_ms of [100, 500, 11_100, 11_500, 12_000, 60_000]) {
        const { emulator } = await TASMOTA.install(t, site, { setup: { pulse_ms } });
        const allowed = pulse_ms === 11_500 ? [11_100, 12_000] : [pulse_ms];
        assert.ok(allowed.includes(emulator.pulseMs ?? 0), `${pulse_ms} ms became ${emulator.pulseMs}`);
      }
    });

    await t.test('a single relay answers as POWER, with no number', async (t) => {
      const rig = await TASMOTA.install(t, site, { wiring: { doors: [], relays: [1] } });
      await see(await rig.test(1), { action: 'power_on', state: 'confirmed' });
      assert.ok(rig.emulator.on.has(1), 'The relay has not moved.');
      await wait({ seconds: 3 });
      await see(rig.output(1), { on: false });
      assert.ok(!rig.emulator.on.has(1), 'The relay is still on.');
    });

    await t.test('an error with two commands waiting is blamed on neither', async (t) => {
      const rig = await TASMOTA.install(t, site);
      rig.emulator.faults.set(DOOR, 'ignore').set(OTHER_DOOR, 'refuse');
      await tapThrough(rig);
      await tapThrough(rig, OTHER_DOOR);
      await rig.settle();
      for (const door of [DOOR, OTHER_DOOR])
        assertHas(await rig.command(door, 'open')(), { state: 'sent', error: null });
    });

    await t.test('an error that was another command’s does not keep the real answer from confirming', async (t) => {
      const rig = await TASMOTA.install(t, site);
      const { emulator } = rig;
      emulator.faults.set(DOOR, 'hold');
      const visit = await tapThrough(rig);
      emulator.link.publish(`stat/${emulator.topic}/RESULT`, { Command: 'Error' });
      await eventually(async () => assert.ok((await rig.command(DOOR, 'open')())?.error, 'No reason is recorded.'));
      emulator.release();
      await see(visit.unlock, { state: 'opened' });
    });

    await t.test('neither the timer’s answer nor the end of an earlier pulse confirms an unlock', async (t) => {
      const rig = await TASMOTA.install(t, site);
      rig.emulator.faults.set(DOOR, 'ignore');
      const visit = await tapThrough(rig);
      rig.emulator.endPulse(DOOR);
      rig.emulator.sendTelemetry();
      await rig.settle();
      assertHas(await visit.unlock(), { state: 'opening' });
    });

    await t.test('a meter is read as a number or a list, whatever its clock says', async (t) => {
      const rig = await TASMOTA.install(t, site, { wiring: { doors: [], relays: [1, 2] } });
      rig.emulator.watts = 1850;
      rig.emulator.sendTelemetry();
      await see(rig.output(1), { watts: 1850 });
      assertHas(await rig.output(2)(), { watts: null });
      await wait({ seconds: 30 });
      rig.emulator.watts = [12.5, 730];
      rig.emulator.sendTelemetry('1970-01-01T00:00:09');
      await see(rig.output(1), { watts: 12.5 });
      await see(rig.output(2), { watts: 730 });
    });

    await t.test('what cannot be read harms nothing', async (t) => {
      const rig = await TASMOTA.install(t, site);
      const { link, topic } = rig.emulator;
      for (const payload of ['', '{', '[]', '{"POWER0":"ON"}', '{"POWER99999999999":"ON"}', '{"POWER2":7}'])
        link.publish(`stat/${topic}/RESULT`, payload);
      link.publish(`tele/${topic}/SENSOR`, '{"ENERGY":{"Power":nan}}');
      await rig.settle();
      assertHas(await rig.output(POWER)(), { on: false, watts: null });
      await enter(rig);
      assert.equal(link.connections, 1);
    });
  });

  await t.test('shelly', async (t) => {
    await t.test('the pulse is in seconds, and switches count from 0', async (t) => {
      const { emulator } = await SHELLY.install(t, site, { setup: { pulse_ms: 500 } });
      assert.equal(emulator.pulseMs, 500);
      await site.refusesDevice('channel', { driver: 'shelly', outputs: output(0) });
    });

    await t.test('`was_on` is the state before, and a switch that was already on still confirms', async (t) => {
      const rig = await SHELLY.install(t, site);
      const visit = await enter(rig);
      await tapThrough(rig, DOOR, visit);
      await see(visit.unlock, { state: 'opened' });
      await seePower(rig, true);
      await rig.settle();
      const switched = (await rig.commands()).filter(({ action }) => action === 'power_on');
      assert.deepEqual(
        switched.map(({ attempts }) => attempts),
        [1],
      );
    });

    await t.test('a notification has only what changed', async (t) => {
      const rig = await SHELLY.install(t, site);
      await enter(rig);
      await seePower(rig, true);
      rig.emulator.draw(POWER, 412.5);
      await see(rig.output(POWER), { on: true, watts: 412.5 });
      rig.emulator.report(POWER, true);
      await rig.settle();
      assertHas(await rig.output(POWER)(), { on: true, watts: 412.5 });
      // It strays at QoS 1, which an answer in the wrong version of MQTT would punish.
      assert.equal(rig.emulator.link.connections, 1);
    });

    await t.test('a switch that it does not have is refused in its own words', async (t) => {
      const rig = await SHELLY.install(t, site, { roles: { 9: 'door' } });
      const unlock = await rig.test(9);
      await eventually(async () => assert.match((await unlock())?.error ?? '', /not found/));
    });
  });

  await t.test('zigbee2mqtt', async (t) => {
    const [RADAR, MOTION, CONTACT] = [5, 6, 7];
    const roles = { [RADAR]: 'sensor', [MOTION]: 'sensor', [CONTACT]: 'sensor' };

    await t.test('an output needs a name that is no wildcard', async () => {
      for (const name of [undefined, '#', 'room/+'])
        await site.refusesDevice('name', { driver: 'zigbee2mqtt', outputs: output(1, { name }) });
    });

    await t.test('neither an optimistic `state` nor a cached `unlocked` confirms an unlock', async (t) => {
      const rig = await ZIGBEE.install(t, site);
      const { emulator } = rig;
      emulator.optimistic = true;
      emulator.faults.set(DOOR, 'refuse').set(OTHER_DOOR, 'refuse');
      emulator.hear(OTHER_DOOR, { lock_state: 'unlocked' });
      await rig.settle();
      const visits = [await tapThrough(rig), await tapThrough(rig, OTHER_DOOR)];
      emulator.hear(DOOR, { lock_state: 'not_fully_locked' });
      emulator.hear(OTHER_DOOR, { battery: 80 });
      await rig.settle();
      for (const visit of visits) assertHas(await visit.unlock(), { state: 'opening' });
    });

    await t.test('an unlock is confirmed after a lost connection, which brings no cached state', async (t) => {
      const rig = await ZIGBEE.install(t, site);
      await rig.emulator.link.drop();
      await rig.emulator.link.connect();
      await enter(rig);
      assertHas(await rig.command(DOOR, 'open')(), { state: 'confirmed', attempts: 1 });
    });

    await t.test('a true `contact` is a shut door, and each sensor’s field is read', async (t) => {
      const rig = await ZIGBEE.install(t, site, { roles });
      const { emulator } = rig;
      for (const value of [true, false]) {
        emulator.hear(CONTACT, { contact: value, battery: 64 });
        emulator.hear(RADAR, { presence: value });
        emulator.hear(MOTION, { occupancy: value });
        await see(rig.output(CONTACT), { open: !value, battery: 64 });
        await see(rig.output(RADAR), { present: value });
        await see(rig.output(MOTION), { present: value });
        await wait({ seconds: 30 });
      }
      emulator.hear(POWER, { power: 95.5, energy: 3.2 });
      await see(rig.output(POWER), { watts: 95.5 });
      emulator.hear(DOOR, { battery: 19 });
      await rig.settle();
      assert.deepEqual(await rig.alerts(), ['battery_low']);
    });

    for (const format of ['ISO_8601', 'epoch'] as const)
      await t.test(`a cached presence goes stale, unless \`last_seen\` (${format}) has moved`, async (t) => {
        const rig = await ZIGBEE.install(t, site, { roles });
        const { emulator } = rig;
        emulator.lastSeenAs = format;
        for (const sensor of [RADAR, MOTION]) emulator.hear(sensor, { presence: false });
        await rig.settle();
        for (const minutes of [4, 3]) {
          await wait({ minutes });
          emulator.hear(RADAR, {});
          emulator.resend(MOTION);
          await rig.settle();
        }
        assertHas(await rig.output(RADAR)(), { present: false });
        assertHas(await rig.output(MOTION)(), { present: null });
      });

    await t.test('a sensor or a bridge that is offline senses nothing', async (t) => {
      const rig = await ZIGBEE.install(t, site, { roles });
      for (const sensor of [RADAR, MOTION]) rig.emulator.hear(sensor, { presence: false });
      await see(rig.output(MOTION), { present: false });
      rig.emulator.setAvailable(MOTION, false);
      await see(rig.output(MOTION), { present: null });
      assertHas(await rig.output(RADAR)(), { present: false });
      await rig.emulator.unplug();
      await see(rig.output(RADAR), { present: null });
    });

    await t.test('a device list of a megabyte, and devices that are no output, are passed over', async (t) => {
      const rig = await ZIGBEE.install(t, site);
      const { link, topic } = rig.emulator;
      link.publish(`${topic}/bridge/devices`, [{ friendly_name: zigbeeName(DOOR), definition: 'x'.repeat(1e6) }], true);
      link.publish(`${topic}/${zigbeeName(POWER)}0`, { state: 'ON', power: 9 });
      await rig.settle();
      assertHas(await rig.output(POWER)(), { on: false, watts: null });
      assert.equal(link.connections, 1);
    });
  });

  // A speaker has no door, so it has these in place of the shared suite. Its words cannot come twice or out of order.
  await t.test('speakers', async (t) => {
    const speaker = { wiring: NO_WIRING, roles: { 1: 'speaker' } };

    await t.test('over MQTT it is online while connected, is never confirmed, and misses what it missed', async (t) => {
      const setup = { template: '{"cmd":"tts","msg":"{text}"}' };
      const device = await site.addDevice(t, { driver: 'mqtt_speaker', setup, ...speaker });
      const { link, messages } = await connectMqttSpeaker(t, device.login);
      await see(device.view, { online: true });
      const first = await device.test(1);
      await eventually(() => assert.equal(messages.length, 1));
      assert.deepEqual(JSON.parse(messages[0] ?? ''), { cmd: 'tts', msg: (await first())?.text });
      for (const time of [RETRY, RETRY, { minutes: 2 }]) await wait(time);
      assertHas(await first(), { state: 'unknown' });
      await see(device.view, { online: true });
      assert.deepEqual([messages.length, await device.alerts()], [1, []]);

      await link.drop();
      await see(device.view, { online: false });
      await device.test(1);
      await wait({ minutes: 2 });
      await link.connect();
      const visit = await device.book(1);
      await visit.tap();
      await wait({ minutes: 30 });
      await eventually(() => assert.match(messages.at(-1) ?? '', /30/));
      assert.equal(messages.length, 2);
    });

    const formats: [string, string, string, (body: string) => unknown][] = [
      ['json', 'application/json', '{"msg":"{text}"}', (body) => (JSON.parse(body) as { msg: string }).msg],
      [
        'form',
        'application/x-www-form-urlencoded',
        'voice=1&msg={text}',
        (body) => /^[!-~]+$/.test(body) && new URLSearchParams(body).get('msg'),
      ],
      ['text', 'text/plain', 'SAY {text}', (body) => body.slice(4)],
    ];
    for (const [format, contentType, template, read] of formats)
      await t.test(`over HTTP the words are escaped as ${format}, and only a 2xx confirms`, async (t) => {
        const emulator = await startHttpSpeaker(t, contentType);
        const setup = { url: emulator.url, template, format };
        const device = await site.addDevice(t, { driver: 'http_speaker', setup, ...speaker });
        const spoken = await device.test(1);
        await see(spoken, { state: 'confirmed' });
        assert.deepEqual(emulator.messages.map(read), [(await spoken())?.text]);

        emulator.status = 404;
        const refused = await device.test(1);
        await eventually(async () => assert.match((await refused())?.error ?? '', /404/));
        await wait(PAST_DEADLINE);
        await wait({ minutes: 6 });
        assertHas(await refused(), { state: 'failed' });
        assert.deepEqual(await device.alerts(), []);
      });

    await t.test('a template must have a place for the words', async () => {
      await site.refusesDevice('template', { driver: 'mqtt_speaker', setup: { template: '{"cmd":"tts"}' } });
    });
  });

  await site.check();
});
