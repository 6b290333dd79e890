import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import { book, choose, field, fill, follow, goTo, openConsole, panel, press, see, shoot } from './adminSupport';
import { connectTasmota } from './hardware/emulators/tasmota';
import { eventually } from './support/eventually';
import { START_TIME } from './support/server';
import { at } from './support/teaHouse';

const [DOOR, POWER] = [1, 2];

/** What a Tasmota stores when this line is pasted into its console. */
function readBacklog(line: string): Partial<Record<string, string>> {
  assert.match(line, /^Backlog /);
  const commands = line.slice('Backlog '.length).split('; ');
  return Object.fromEntries(commands.map((command) => command.split(' ') as [string, string]));
}

test('an owner adds a Tasmota relay, tests its outputs and sees what a visit used', async (t) => {
  const { server, page, token, spaceId } = await openConsole(t);
  await goTo(page, 'Devices');
  await page.getByRole('link', { name: 'Add a device' }).first().click();
  await page.getByRole('radio', { name: 'Tasmota relay' }).check();
  await press(page, 'Add an output');
  await choose(page, field(page, 'Serves'), 'Bamboo Room');
  await press(page, 'Add an output');
  await fill(page, { Name: 'Bamboo relay', 'Offline when silent for': '600', 'Unlock for': '1.5' });
  await see(page, 'Every exit must open mechanically from inside');
  await shoot(page, 'tasmota-editor');
  await press(page, 'Save');

  await see(page, 'Waiting for it to connect');
  const settings = readBacklog(await panel(page, 'Connection settings').locator('pre').innerText());
  await shoot(page, 'tasmota-settings');
  const { MqttHost, MqttPort, MqttClient: id = '', MqttUser, MqttPassword: secret = '', Topic: topic } = settings;
  const login = { url: `mqtt://${MqttHost}:${MqttPort}`, id, secret, topic, options: { username: MqttUser } };
  let now = START_TIME;
  const wiring = { doors: [DOOR], relays: [POWER] };
  const tasmota = await connectTasmota(t, login, { wiring, now: () => Date.parse(now) });
  await see(page, 'It is connected');
  await press(page, 'I have saved them');

  const output = (channel: number) => panel(page, 'Outputs').getByRole('row', { name: `Channel ${channel}` });
  await press(output(POWER), 'Test');
  await see(output(POWER), 'The device confirmed it');
  assert.ok(tasmota.on.has(POWER));
  await press(output(DOOR), 'Test');
  await press(page.getByRole('dialog'), 'Test');
  await see(output(DOOR), 'The device confirmed it');
  assert.deepEqual([tasmota.opened(DOOR), tasmota.pulseMs], [1, 1500]);
  tasmota.endPulse(DOOR);
  await press(page, 'Run the self-test');
  await see(panel(page, 'Health'), 'Passed');
  await shoot(page, 'tasmota-tested');

  await follow(page, 'Edit');
  await fill(page, { Name: 'Room relay' });
  await press(page, 'Save');
  await see(page, 'Recent commands');
  const read = () => server.call<Schemas['Device']>('GET', `/admin/devices/${id}`, { token });
  const edited = await read();
  assert.deepEqual([edited.name, edited.topic, edited.setup.pulse_ms], ['Room relay', topic, 1500]);

  const order = await book(server, spaceId);
  await order.pay();
  await server.moveClock((now = at('10:00')));
  await order.openDoor();
  await eventually(() => assert.ok(tasmota.on.has(POWER)));
  tasmota.watts = [0, 1200];
  tasmota.sendTelemetry();
  await eventually(async () => assert.equal((await read()).outputs[1]?.watts, 1200));
  await server.moveClock((now = at('10:05')));
  await page.goto(`/admin/orders/${order.id}`);
  await see(panel(page, 'Energy'), '0.10 kWh');
  await see(page.getByRole('img', { name: 'Power and presence' }), '1200 W');
  await shoot(page, 'visit-energy');
});
