// A sandbox shop to put hardware in. Its cases share the server, each with devices, rooms and guests of its own.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../../src/shared/api';
import { Clock, type Booking } from '../../support/business';
import { eventually } from '../../support/eventually';
import { serviceUrls, startServer } from '../../support/server';
import { signInMember } from '../../support/teaHouse';
import type { Wiring } from '../emulators/emulator';
import type { Login } from '../emulators/mqtt';
import { layCable } from '../emulators/port';
import { startTtLockCloud, TTLOCK_SETUP } from '../emulators/ttlock';
import { ADMIN, startMosquitto } from './mosquitto';

export const MINUTE = 60_000;

export type Site = Awaited<ReturnType<typeof openSite>>;
export type Device = Awaited<ReturnType<Site['addDevice']>>;
export type Visit = Awaited<ReturnType<Site['book']>>;
export type Command = Schemas['Command'];

interface DeviceView {
  online: boolean;
  outputs: Schemas['Output'][];
}

export interface DeviceOptions {
  driver: string;
  wiring: Wiring;
  setup?: object;
  topic?: string;
  /** More outputs, by channel, each in a room of its own. */
  roles?: Record<number, string>;
  name?: (channel: number) => string;
}

/** Fails unless `actual` has these fields. One that is expected to be null can also be absent. */
export function assertHas(actual: object | null | undefined, expected: object): void {
  const fields = Object.keys(expected).map((name) => [name, (actual as Record<string, unknown>)?.[name] ?? null]);
  assert.deepEqual(Object.fromEntries(fields), expected);
}

/** Waits until what `read` returns has these fields. */
export function see(read: () => Promise<object | null | undefined>, expected: object): Promise<void> {
  return eventually(async () => assertHas(await read(), expected));
}

interface SiteOptions {
  broker?: 'embedded' | 'mosquitto';
  flags?: string[];
  clock?: Clock;
}

/** The test ends with `check`. */
export async function openSite(t: TestContext, options: SiteOptions = {}) {
  const { broker = 'embedded', flags = [], clock = new Clock() } = options;
  const cloud = await startTtLockCloud(t, clock.now);
  const mosquitto = broker === 'mosquitto' ? await startMosquitto(t) : undefined;
  const uplink = mosquitto && (await layCable(t, mosquitto.url));
  const brokerUrl = uplink?.url.replace('//', `//${ADMIN.username}:${ADMIN.password}@`);
  const server = await startServer(t, [
    ...['--sandbox', '--clock', clock.in(0), ...serviceUrls({ ttlock: cloud }), ...flags],
    ...(brokerUrl ? ['--mqtt-url', brokerUrl, '--mqtt-dynamic-security'] : []),
  ]);
  const mqttUrl = mosquitto?.url ?? server.mqttUrl;

  const owner = await server.run('token');
  const admin = <T = { id: string }>(method: string, path: string, body?: object) =>
    server.call<T>(method, `/admin/${path}`, { body, token: owner });
  const list = async <T>(path: string) =>
    (await admin<{ items: T[] }>('GET', `${path}${path.includes('?') ? '&' : '?'}limit=200`)).items;
  const shopId = (await admin('POST', 'shops', { name: '半山茶舍', timezone: 'Asia/Shanghai' })).id;
  const plan = await admin('POST', 'rate-plans', { name: '茶室', hourly: 4000 });
  let count = 0;

  async function addRoom(name = `听雨轩${++count}`): Promise<string> {
    return (await admin('POST', 'spaces', { shop_id: shopId, name, kind: 'tea', capacity: 6, rate_plan_id: plan.id }))
      .id;
  }

  /** Moves the clock, and returns when no job is due or running. Devices may still be answering. */
  async function wait({ minutes = 0, seconds = 0 } = {}): Promise<void> {
    clock.millis += minutes * MINUTE + seconds * 1000;
    await server.moveClock(clock.in(0));
  }

  /** A new guest's paid booking. */
  async function book(space_id: string, { startsIn = 0, minutes = 60 } = {}) {
    const token = await signInMember(server, String(13_800_000_000 + ++count));
    const post = <T = Booking>(path: string, body: object = {}) => server.call<T>('POST', path, { body, token });
    const start = (Math.floor(clock.now() / MINUTE) + startsIn) * MINUTE;
    const end = start + minutes * MINUTE;
    const { id } = await post('/bookings', { space_id, start: new Date(start), end: new Date(end) });
    const pay = async () => {
      const payment = await post(`/orders/${id}/payments`, { provider: 'sandbox' });
      await post(`/sandbox/payments/${payment.id}/succeed`);
    };
    await pay();
    const order = () => server.call<Booking>('GET', `/orders/${id}`, { token });
    const act = <T = Booking>(action: string, body?: object) => post<T>(`/orders/${id}/${action}`, body);
    return { id, start, end, order, act, pay, tap: () => act('open'), unlock: async () => (await order()).unlock };
  }

  /** Each door is a room's, and the relays serve the first. It is retired when the test `owning` ends. */
  async function addDevice(owning: TestContext, { driver, wiring, setup, topic, roles = {}, name }: DeviceOptions) {
    const rooms = new Map<number, string>();
    const outputs: object[] = [];
    const add = (channel: number, role: string, room: string) => {
      rooms.set(channel, room);
      outputs.push({ channel, role, space_ids: [room], name: name?.(channel) });
    };
    const first = await addRoom();
    for (const [index, channel] of wiring.doors.entries()) add(channel, 'door', index ? await addRoom() : first);
    for (const channel of wiring.relays) add(channel, 'power', first);
    for (const [channel, role] of Object.entries(roles)) add(Number(channel), role, await addRoom());
    const input = { shop_id: shopId, name: `控制器${++count}`, driver, outputs, topic, setup };
    const { id, secret } = await admin<Schemas['Device']>('POST', 'devices', input);
    const path = `devices/${id}`;
    if (owning !== t) owning.after(() => server.request('POST', `/admin/${path}/retire`, { token: owner }));

    const view = () => admin<DeviceView>('GET', path);
    const commands = () => list<Command>(`${path}/commands`);
    const room = (channel: number) => rooms.get(channel) ?? assert.fail(`Channel ${channel} serves no room.`);
    return {
      ...{ id, path, input, view, room, commands },
      login: { url: mqttUrl, id, secret: secret ?? '', topic } as Login,
      output: (channel: number) => async () => (await view()).outputs.find((output) => output.channel === channel),
      /** The newest command of this kind. */
      command: (channel: number, action: string) => async () =>
        (await commands()).find((command) => command.channel === channel && command.action === action),
      messages: () => list<Schemas['DeviceMessage']>(`${path}/messages`),
      /** The kinds of its open alerts. */
      alerts: async () => (await alerts()).filter(({ device_id }) => device_id === id).map(({ kind }) => kind),
      book: (channel: number, stay?: Parameters<typeof book>[1]) => book(room(channel), stay),
      /** Presses an output's test button, and returns a way to read that command. */
      async test(channel: number) {
        const asked = await admin<Command>('POST', `${path}/outputs/${channel}/test`);
        return async () => (await commands()).find((command) => command.id === asked.id);
      },
      async selfTest(): Promise<void> {
        await admin('POST', `${path}/self-test`);
        await eventually(async () => {
          await wait();
          assertHas(await view(), { self_test: 'passed' });
        });
      },
    };
  }

  /** Fails unless such a device is refused, with the name of the field. */
  async function refusesDevice(field: string, input: object): Promise<void> {
    const body = { shop_id: shopId, name: '控制器', ...input };
    const answer = await server.request('POST', '/admin/devices', { body, token: owner });
    const words = `${JSON.stringify(input)} gave ${JSON.stringify(answer)}`;
    assert.ok([400, 409, 422].includes(answer.status) && JSON.stringify(answer.body).includes(field), words);
  }

  let account: Promise<Schemas['ServiceAccount']> | undefined;
  const ttlockAccount = () =>
    (account ??= admin('PUT', 'settings/brand', { public_url: server.url, verification_files: [] }).then(() =>
      admin<Schemas['ServiceAccount']>('POST', 'service-accounts', { name: '通通锁', setup: TTLOCK_SETUP }),
    ));

  const alerts = () => list<Schemas['Alert']>('alerts?resolved=false');
  const seeReady = (status: number) =>
    eventually(async () => assert.equal((await fetch(`${server.url}/readyz`)).status, status));

  /** Cuts the server off from an external broker, so that it subscribes anew and is sent all that is retained. */
  async function resubscribe(): Promise<void> {
    if (!uplink) return;
    // A job that is cut off from the broker waits out its time limit.
    await wait();
    await uplink.port.close();
    await seeReady(503);
    await uplink.port.open();
    await seeReady(200);
  }

  const check = () =>
    t.test('the five promises hold, and no job has died', async () => {
      await server.run('check');
      assert.deepEqual(
        (await alerts()).filter(({ kind }) => kind === 'job_dead'),
        [],
      );
    });

  return {
    ...{ server, clock, cloud, mosquitto, uplink, mqttUrl, shopId, admin, list, wait, book, addRoom, addDevice },
    ...{ refusesDevice, ttlockAccount, alerts, seeReady, resubscribe, check },
  };
}
