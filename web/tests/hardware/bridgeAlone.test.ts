// The bridge as a `wuren` device, with the test in the server's place, so that it can be sent what no server would send.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import mqtt from 'mqtt';
import { eventually } from '../support/eventually';
import { Line } from './emulators/line';
import { LockBoard } from './emulators/lockBoard';
import { DOOR, DOORS_ONLY, OTHER_DOOR, SPARE, startBridge } from './support/models';
import { startMosquitto } from './support/mosquitto';
import { assertHas } from './support/site';

interface Said {
  topic: string;
  id?: string;
  ok?: boolean;
  seq?: number;
  type?: string;
  channel?: number;
}

test('the bridge keeps the protocol', async (t) => {
  const { url } = await startMosquitto(t, { secured: false });
  const board = new LockBoard(new Line(t), { wiring: DOORS_ONLY, now: Date.now });
  await board.plugIn();
  const login = { url, id: 'dev_584kv15j96', secret: 'mock-secret' };
  const topic = (name: string) => `wuren/${login.id}/${name}`;
  const flags = (channels: number) => [
    '--driver',
    'lock_board',
    '--address',
    board.line.port.address,
    '--channels',
    `${channels}`,
  ];

  const server = await mqtt.connectAsync(url, { reconnectPeriod: 0 }, false);
  t.after(() => server.endAsync(true));
  server.on('error', () => undefined);
  const said: Said[] = [];
  const statuses: string[] = [];
  server.on('message', (name, payload) => {
    if (name === topic('status')) statuses.push(payload.toString());
    else said.push({ topic: name, ...(JSON.parse(payload.toString()) as object) });
  });
  await server.subscribeAsync(['ack', 'event', 'status'].map(topic), { qos: 1 });
  const bridge = startBridge(t, login, flags(4));
  await eventually(() => assert.deepEqual(statuses, ['online'], bridge.output()));

  let lastId = 2_000_000_000;
  const acks = (id: string) => said.filter((message) => message.topic === topic('ack') && message.id === id);
  const inMs = (ms: number) => new Date(Date.now() + ms).toISOString();
  function send(fields: object): string {
    const command = { id: `cmd_${++lastId}`, action: 'open', channel: DOOR, expires_at: inMs(30_000), ...fields };
    server.publish(topic('command'), JSON.stringify(command), { qos: 1 });
    return command.id;
  }
  function ask(fields: object): Promise<Said> {
    const id = send(fields);
    return eventually(() => acks(id)[0] ?? assert.fail(`${JSON.stringify(fields)} has no answer.`));
  }
  const settle = async () =>
    assertHas(await ask({ action: 'query', channel: SPARE }), { ok: true, open: false, error: null });

  await t.test('it executes an id once, and acknowledges it every time', async () => {
    const id = send({ colour: 'unknown fields are ignored' });
    send({ id });
    await eventually(() => assert.ok(acks(id).length > 0, 'There is no ack.'));
    await settle();
    const before = acks(id).length;
    send({ id });
    await eventually(() => assert.equal(acks(id).length, before + 1));
    assert.ok(
      acks(id).every(({ ok }) => ok),
      'An ack is a refusal.',
    );
    assert.equal(board.asked(DOOR), 1);
  });

  await t.test('it resends a door event until that is acknowledged, under one id and a rising number', async () => {
    const events = (type: string) => said.filter((event) => event.type === type && event.channel === DOOR);
    const [opened, again] = await eventually(() =>
      events('door_opened').length > 1 ? events('door_opened') : assert.fail(),
    );
    assert.deepEqual(again, opened);
    server.publish(topic('event_ack'), JSON.stringify({ id: opened?.id }), { qos: 1 });
    board.endPulse(DOOR);
    const closed = await eventually(
      () => events('door_closed').find(({ seq = 0 }) => seq > (opened?.seq ?? 0)) ?? assert.fail(),
    );
    assert.notEqual(closed.id, opened?.id);
    assert.ok(
      said.some(({ type }) => type === 'heartbeat'),
      'There was no heartbeat.',
    );
  });

  await t.test('it refuses lock 0, channels that it does not have, and actions that it does not know', async () => {
    const mistakes = [
      { channel: 0 },
      { channel: 5 },
      { channel: 256 },
      { channel: 257 },
      { action: 'power_on' },
      { action: 'dance' },
    ];
    for (const mistake of mistakes) assertHas(await ask(mistake), { ok: false });
    server.publish(topic('command'), '{');
    await settle();
    assert.deepEqual([board.asked(DOOR), [...board.on]], [1, []]);
  });

  await t.test('it executes nothing after its deadline, even one that passes while the line is busy', async () => {
    send({ channel: OTHER_DOOR, expires_at: inMs(-1000) });
    board.faults.set(DOOR, 'ignore');
    send({});
    await eventually(() => assert.equal(board.asked(DOOR), 2));
    send({ channel: OTHER_DOOR, expires_at: inMs(300) });
    await settle();
    assert.equal(board.asked(OTHER_DOOR), 0);
  });

  await t.test('its last will is `offline`', async () => {
    await bridge.stop();
    await eventually(() => assert.deepEqual(statuses, ['online', 'offline']));
  });

  await t.test('it does not start with a channel that means every output', async (t) => {
    const refused = startBridge(t, login, flags(256));
    await eventually(() => assert.match(refused.output(), /channels/));
    assert.notEqual(await refused.ended, 0);
  });
});
