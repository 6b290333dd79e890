// A server with one shop that never closes, for tests of outside services that need no browser.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { startMock } from '../mocks/http';
import { serviceUrls, START_TIME, startServer } from './server';
import { signInMember, signInNewcomer } from './teaHouse';

export const SHOP = '半山茶舍';
export const ROOM = '听雨轩';
export const HOURLY = 4000;
export const PACKAGES = {
  four: { code: 'four', name: '四小时畅聊', price: 12_800, minutes: 240 },
  two: { code: 'two', name: '两小时小坐', price: 6800, minutes: 120 },
};
const PLAN = {
  name: '茶室',
  hourly: HOURLY,
  overtime_per_minute: 100,
  extras: [{ code: 'tea', name: '西湖龙井', per_person: 1000, optional: true }],
  packages: Object.values(PACKAGES),
};

export type Order = Schemas['Order'];
export type Booking = Order & Schemas['BookingDetails'];
export type Business = Awaited<ReturnType<typeof openBusiness>>;
export type Guest = Awaited<ReturnType<Business['guest']>>;

interface Stay extends Partial<Schemas['BookingRequest']> {
  /** Minutes from now. */
  startsIn?: number;
  minutes?: number;
}

/** A sandbox's time, which mocks can read before the server has started. */
export class Clock {
  millis = Date.parse(START_TIME);
  now = (): number => this.millis;
  in = (minutes: number): string => new Date(this.millis + minutes * 60_000).toISOString();
}

/** Fails unless the call is refused with this status, and with these words among those of the problem. */
export function refused(call: Promise<unknown>, status: number, words = ''): Promise<void> {
  return assert.rejects(call, new RegExp(`answered ${status}: .*${words && `"${words}"`}`));
}

/** `mocks` go by their `--service-url` names. The test ends with `check`. */
export async function openBusiness(
  t: TestContext,
  mocks: Parameters<typeof serviceUrls>[0] = {},
  { clock = new Clock(), real = false } = {},
) {
  // Every live service is https, so even a server that wrongly called one would get no further than this mock.
  process.env.HTTPS_PROXY = (await startMock(t, () => ({ status: 502 }))).url;
  const server = await startServer(t, [...(real ? [] : ['--sandbox', '--clock', clock.in(0)]), ...serviceUrls(mocks)]);
  const owner = await server.run('token');
  const admin = <T = { id: string }>(method: string, path: string, body?: object) =>
    server.call<T>(method, `/admin/${path}`, { body, token: owner });
  const list = async <T>(path: string) => (await admin<{ items: T[] }>('GET', path)).items;

  const addShop = async (name: string) => (await admin('POST', 'shops', { name, timezone: 'Asia/Shanghai' })).id;
  const shopId = await addShop(SHOP);
  const plan = await admin('POST', 'rate-plans', PLAN);
  let rooms = 0;
  let phones = 13_800_000_000;

  /** It has no lock, so that opening it is the entry. */
  async function addRoom(shop_id = shopId, name = `${ROOM}${++rooms}`): Promise<string> {
    return (await admin('POST', 'spaces', { shop_id, name, kind: 'tea', capacity: 6, rate_plan_id: plan.id })).id;
  }

  /** Moves the clock, and returns when no job is due or running. */
  async function wait({ minutes = 0, seconds = 0 } = {}): Promise<void> {
    clock.millis += minutes * 60_000 + seconds * 1000;
    await server.moveClock(clock.in(0));
  }

  /** A new member. */
  async function guest({ verified = true } = {}) {
    const phone = String(++phones);
    const token = await (verified ? signInMember : signInNewcomer)(server, phone);
    const get = <T>(path: string) => server.call<T>('GET', path, { token });
    const post = <T = Order>(path: string, body?: object) => server.call<T>('POST', path, { body, token });

    /** An unpaid booking, of a new room unless `stay` names one. */
    async function hold({ startsIn = 180, minutes = 60, ...stay }: Stay = {}): Promise<Booking> {
      const space_id = stay.space_id ?? (await addRoom());
      return post('/bookings', { start: clock.in(startsIn), end: clock.in(startsIn + minutes), ...stay, space_id });
    }
    async function pay({ id }: { id: string }): Promise<void> {
      const payment = await post(`/orders/${id}/payments`, { provider: 'sandbox' });
      await post(`/sandbox/payments/${payment.id}/succeed`, {});
    }
    async function book(stay?: Stay): Promise<Booking> {
      const order = await hold(stay);
      await pay(order);
      return order;
    }
    return { phone, token, get, post, hold, pay, book, order: (id: string) => get<Booking>(`/orders/${id}`) };
  }

  /** Saves a service account for the length of the test `owning`. */
  async function connect(owning: TestContext, setup: object, shop_id?: string) {
    const account = await admin<Schemas['ServiceAccount']>('POST', 'service-accounts', {
      name: '账号',
      shop_id,
      setup,
    });
    if (owning !== t) owning.after(() => admin('POST', `service-accounts/${account.id}/retire`));
    const path = `service-accounts/${account.id}`;
    return {
      ...account,
      change: (changes: object) => admin('PUT', path, { name: '账号', shop_id, setup: { ...setup, ...changes } }),
      test: () => admin<Schemas['ServiceTest']>('POST', `${path}/test`),
      /** Newest first. */
      deliveries: () => list<Schemas['Delivery']>(`deliveries?account_id=${account.id}`),
    };
  }

  const openAlerts = async (kind: string) =>
    (await list<Schemas['Alert']>('alerts?resolved=false')).filter((alert) => alert.kind === kind);

  const check = () => t.test('the five promises hold', async () => void (await server.run('check')));
  return { server, clock, owner, shopId, admin, list, addShop, addRoom, wait, guest, connect, openAlerts, check };
}

/** The test button must fail with advice after each of the `mistakes`, and pass without them. */
export async function tryTestButton(
  account: Awaited<ReturnType<Business['connect']>>,
  mistakes: [changes: object, field?: string][],
): Promise<void> {
  for (const [changes, field] of mistakes) {
    await account.change(changes);
    const verdict = await account.test();
    assert.ok(!verdict.ok && verdict.advice, `${JSON.stringify(changes)} gave ${JSON.stringify(verdict)}`);
    if (field) assert.equal(verdict.field, `setup.${field}`, JSON.stringify(verdict));
  }
  await account.change({});
  const verdict = await account.test();
  assert.ok(verdict.ok, JSON.stringify(verdict));
}
