// What must hold on either broker: devices keep to their own topics, and no unlock is delivered late.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import mqtt, { type IClientOptions, type MqttClient } from 'mqtt';
import { eventually } from '../../support/eventually';
import { clientOptions, subscribe, type Login } from '../emulators/mqtt';
import { zigbeeName } from '../emulators/zigbee2mqtt';
import { DOOR, MQTT_MODELS, OTHER_DOOR, POWER, SHELLY, TASMOTA, WUREN, type MqttEmulator, type Rig } from './models';
import { assertHas, see, type Site } from './site';
import { enter, PAST_DEADLINE, RETRY, seePower, tapThrough } from './suite';

type Message = [topic: string, payload: string];

const NOT_AUTHORISED = /Connection refused/;
const WILDCARDS = ['#', '+/#', '+/+', '+/+/+', '+/rpc', '$SYS/#', '$CONTROL/#', '$share/all/#'].concat(
  ['wuren', 'cmnd', 'stat', 'tele'].flatMap((root) => [`${root}/#`, `${root}/+/#`, `${root}/+/command`]),
);

/** What would open a device's first door, and what would pass for its word that the other has opened. */
function messagesOf(driver: string, topic: string, commandId = ''): { unlock: Message; answer: Message } {
  const text = JSON.stringify;
  const set = { id: 1, src: `${topic}/reply`, method: 'Switch.Set', params: { id: 0, on: true, toggle_after: 3 } };
  const open = { id: randomUUID(), action: 'open', channel: DOOR, expires_at: '2100-01-01T00:00:00Z' };
  const messages: Record<string, [Message, Message]> = {
    tasmota: [
      [`cmnd/${topic}/POWER${DOOR}`, 'ON'],
      [`stat/${topic}/RESULT`, text({ [`POWER${OTHER_DOOR}`]: 'ON' })],
    ],
    shelly: [
      [`${topic}/rpc`, text(set)],
      [`${topic}/reply/rpc`, text({ id: commandId, result: { was_on: false } })],
    ],
    zigbee2mqtt: [
      [`${topic}/${zigbeeName(DOOR)}/set`, text({ state: 'UNLOCK' })],
      [`${topic}/${zigbeeName(OTHER_DOOR)}`, text({ lock_state: 'unlocked' })],
    ],
    wuren: [
      [`wuren/${topic}/command`, text(open)],
      [`wuren/${topic}/ack`, text({ id: commandId, ok: true })],
    ],
  };
  const [unlock, answer] = messages[driver] ?? assert.fail(driver);
  return { unlock, answer };
}

async function signIn(t: TestContext, login: Login, options: IClientOptions = {}): Promise<MqttClient> {
  const client = await mqtt.connectAsync(login.url, { ...clientOptions(login), ...options }, false);
  t.after(() => client.endAsync(true));
  return client.on('error', () => undefined);
}

export function isolationSuite(parent: TestContext, site: Site): Promise<void> {
  return parent.test('a device keeps to its own topics', async (t) => {
    const neighbours: (Rig<MqttEmulator> & ReturnType<typeof messagesOf>)[] = [];
    for (const model of MQTT_MODELS) {
      // Each begins with the topic of the device that pries, which a check by prefix would let through.
      const topic = model === WUREN ? undefined : `my-${model.name}-next-door`;
      const rig = await model.install(t, site, { topic });
      rig.emulator.faults.set(OTHER_DOOR, 'ignore');
      const waiting = await (await rig.test(OTHER_DOOR))();
      neighbours.push({ ...rig, ...messagesOf(model.name, topic ?? rig.id, waiting?.id) });
    }
    const foreign = neighbours.flatMap(({ unlock, answer }) => [unlock, answer]);

    async function seeUndisturbed(): Promise<void> {
      for (const rig of neighbours) {
        await rig.settle();
        assert.equal(rig.emulator.asked(DOOR), 0, `${rig.unlock[0]} was delivered`);
        assertHas(await rig.command(OTHER_DOOR, 'open')(), { state: 'sent' });
        assert.ok(
          !(await rig.messages()).some(({ payload }) => payload === rig.answer[1]),
          `${rig.answer[0]} was logged`,
        );
      }
    }

    for (const driver of [...MQTT_MODELS.map(({ name }) => name), 'mqtt_speaker'])
      await t.test(`${driver}: not by name, wildcard, retained message or last will`, async (t) => {
        const setup = driver === 'mqtt_speaker' ? { template: '{"msg":"{text}"}' } : undefined;
        const topic = driver === 'wuren' ? undefined : `my-${driver}`;
        const { login } = await site.addDevice(t, { driver, topic, setup, wiring: { doors: [], relays: [] } });
        await site.wait();
        const client = await eventually(() => signIn(t, login));
        const heard: string[] = [];
        client.on('message', (name) => heard.push(name));

        const filters = [...WILDCARDS, ...foreign.flatMap(([name]) => [name, `$share/all/${name}`])];
        const granted = await Promise.all(filters.map((filter) => subscribe(client, filter)));
        assert.deepEqual(
          filters.filter((_, index) => granted[index]),
          [],
        );
        await Promise.all(
          foreign.map(([name, payload]) => client.publishAsync(name, payload, { qos: 1, retain: true })),
        );
        await seeUndisturbed();
        assert.ok(client.connected, 'Firmware strays by itself, and must not be thrown out for it.');
        assert.deepEqual(heard, []);

        // A broker may refuse the will at once, or drop it when it is due.
        for (const [topic, payload] of foreign)
          await signIn(t, login, { will: { topic, payload, qos: 1, retain: true } }).then(
            (doomed) => doomed.endAsync(true),
            (error: unknown) => assert.match(String(error), NOT_AUTHORISED),
          );
        // Taking over the id makes the last of those wills due, if it was not already.
        await signIn(t, login);
        await seeUndisturbed();
      });

    await t.test('nothing that was refused has been retained', async () => {
      await site.resubscribe();
      for (const { emulator } of neighbours) await emulator.unplug().then(() => emulator.plugIn());
      await seeUndisturbed();
    });

    await t.test('a login works under its own id alone, until its secret is replaced or it is retired', async (t) => {
      const [neighbour] = neighbours;
      const { login, path } = await site.addDevice(t, { driver: 'wuren', wiring: { doors: [], relays: [] } });
      await site.wait();
      const first = await eventually(() => signIn(t, login));
      const connections = neighbour?.emulator.link.connections;
      for (const options of [
        { password: 'wrong' },
        { clientId: neighbour?.id },
        { username: undefined, password: undefined },
      ])
        await assert.rejects(signIn(t, login, options), NOT_AUTHORISED);
      assert.equal(neighbour?.emulator.link.connections, connections);

      const { secret } = await site.admin<{ secret: string }>('POST', `${path}/secret`);
      await site.wait();
      await eventually(() => assert.ok(!first.connected, 'The old secret is still in use.'));
      await assert.rejects(signIn(t, login), NOT_AUTHORISED);
      const second = await eventually(() => signIn(t, { ...login, secret }));

      await site.admin('POST', `${path}/retire`);
      await site.wait();
      await eventually(() => assert.ok(!second.connected, 'The retired device is still connected.'));
      await assert.rejects(signIn(t, { ...login, secret }), NOT_AUTHORISED);
    });

    await t.test('a topic that would hold another device’s cannot be chosen', async () => {
      const taken = ['my-tasmota-next-door', 'my-shelly-next-door', neighbours.at(-1)?.id];
      for (const driver of ['shelly', 'zigbee2mqtt'])
        for (const topic of [...taken, 'cmnd', 'stat', 'tele', 'wuren', '#', '+', 'a/b', '$SYS', '', 'x'.repeat(65)])
          await site.refusesDevice('topic', { driver, topic });
    });
  });
}

export function deadlineSuite(parent: TestContext, site: Site): Promise<void> {
  const { wait, mosquitto } = site;

  /** Devices that subscribe at QoS 1 and ask the broker to keep what they miss. */
  async function installPersistent(t: TestContext): Promise<Rig<MqttEmulator>[]> {
    const login = { options: { clean: false } };
    return [await SHELLY.install(t, site, { login }), await WUREN.install(t, site, { login })];
  }

  async function seeNothingDelivered(rigs: Rig<MqttEmulator>[]): Promise<void> {
    for (const rig of rigs) {
      await rig.emulator.plugIn();
      await rig.settle();
      await wait(RETRY);
      await rig.settle();
      assert.equal(rig.emulator.asked(DOOR), 0);
      assert.match((await rig.command(DOOR, 'open')())?.state ?? '', /^(failed|unknown)$/);
    }
  }

  async function tapInVain(rigs: Rig[]): Promise<void> {
    for (const rig of rigs) await rig.emulator.unplug();
    for (const rig of rigs) await (await rig.book(DOOR)).tap();
    await wait(RETRY);
  }

  return parent.test('no unlock is delivered after its deadline', async (t) => {
    await t.test('not from a session that persists, across a restart of the server', async (t) => {
      const rigs = await installPersistent(t);
      await tapInVain(rigs);
      // The deadline passes while the server is down, with retries still to come.
      site.clock.millis += PAST_DEADLINE.seconds * 1000;
      await site.server.restart(site.clock.in(0));
      await seeNothingDelivered(rigs);
    });

    if (!mosquitto) return;

    await t.test('not from a session that persists, across a restart of Mosquitto', async (t) => {
      const rigs = await installPersistent(t);
      await tapInVain(rigs);
      await mosquitto.stop();
      await site.seeReady(503);
      await wait(PAST_DEADLINE);
      await mosquitto.start();
      await site.seeReady(200);
      await seeNothingDelivered(rigs);
      for (const { emulator } of rigs) assert.ok(emulator.link.sessionPresent, 'Mosquitto kept no session.');
    });

    await t.test('not from the server’s own queue, when Mosquitto was away for the tap', async (t) => {
      const [rig, busy] = [await SHELLY.install(t, site), await TASMOTA.install(t, site)];
      await enter(busy);
      await seePower(busy, true);
      const visit = await rig.book(DOOR);
      const connections = [rig, busy].map(({ emulator }) => emulator.link.connections);
      await mosquitto.stop();
      await site.seeReady(503);
      await visit.tap();
      await wait(RETRY);
      await wait(PAST_DEADLINE);
      await see(visit.unlock, { state: 'failed' });

      // The devices are back first, so that they would get whatever the server had kept.
      await site.uplink?.port.close();
      busy.emulator.on.delete(POWER);
      await mosquitto.start();
      for (const [index, { emulator }] of [rig, busy].entries())
        await emulator.link.reconnected(connections[index] ?? 0);
      await site.uplink?.port.open();
      await site.seeReady(200);
      await rig.settle();
      assert.equal(rig.emulator.asked(DOOR), 0);
      // What happened unheard is put right too.
      await seePower(busy, true);
      await tapThrough(rig, DOOR, visit);
      await see(visit.unlock, { state: 'opened' });
    });
  });
}
