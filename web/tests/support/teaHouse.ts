// A small shop for the guest's tests, set up through the API as an owner's script would.
import type { TestContext } from 'node:test';
import { openPage, type Language } from './browser';
import { connectDevice } from './device';
import { startServer, type Server } from './server';

export const SHOP_PHONE = '0571-8800 1234';
export const GUEST_PHONE = '13800138000';
export const CHANNEL = { door: 1, power: 2, streetDoor: 3 };

const PLAN = {
  name: '茶室',
  hourly: 4000,
  unit_minutes: 30,
  minimum_minutes: 60,
  bands: [{ from: '18:00', to: '02:00', hourly: 6000 }],
  extras: [{ code: 'tea', name: '西湖龙井', per_person: 1000, optional: true }],
  packages: [
    { code: 'four', name: '四小时畅聊', price: 12800, minutes: 240, from: '08:00', to: '17:00' },
    { code: 'late', name: '夜茶', price: 15800, from: '21:00', to: '01:00' },
  ],
  overtime_per_minute: 100,
  grace_minutes: 5,
  deposit: 5000,
};

/** A time in the shop's zone, on the day that the sandbox starts unless `day` says otherwise. */
export function at(time: string, day = '03'): string {
  return `2026-11-${day}T${time}:00+08:00`;
}

export async function signInMember(server: Server, phone: string): Promise<string> {
  return (await server.call<{ token: string }>('POST', '/sandbox/members', { body: { phone } })).token;
}

/** One room with a lock and a relay, one table with neither, and a guest's phone that has opened nothing yet. */
export async function openTeaHouse(t: TestContext, language: Language) {
  const server = await startServer(t);
  const owner = await server.run('token');
  const create = (path: string, body: object) =>
    server.call<{ id: string; secret?: string }>('POST', `/admin/${path}`, { body, token: owner });

  const shop = await create('shops', {
    name: '半山茶舍',
    timezone: 'Asia/Shanghai',
    address: '杭州市西湖区满觉陇路 18 号',
    phone: SHOP_PHONE,
    hours: [{ from: '08:00', to: '02:00' }],
  });
  const space = { shop_id: shop.id, rate_plan_id: (await create('rate-plans', PLAN)).id, capacity: 6 };
  const room = await create('spaces', { ...space, name: '听雨轩', kind: 'tea', cleaning_minutes: 15 });
  const table = await create('spaces', { ...space, name: '1 号台', kind: 'billiards' });
  const outputs = [
    { channel: CHANNEL.door, role: 'door', space_ids: [room.id] },
    { channel: CHANNEL.power, role: 'power', space_ids: [room.id] },
    { channel: CHANNEL.streetDoor, role: 'street_door', space_ids: [room.id] },
  ];
  const login = await create('devices', { shop_id: shop.id, name: '听雨轩控制器', driver: 'wuren', outputs });
  const device = await connectDevice(t, server, login);
  const page = await openPage(t, server, { screen: 'phone', language });

  /** Books as the member with `token`, pays unless told not to, and returns the order's id. */
  async function book(token: string, start: string, end: string, { spaceId = room.id, pay = true } = {}) {
    const post = (path: string, body?: object) => server.call<{ id: string }>('POST', path, { body, token });
    const order = await post('/bookings', { space_id: spaceId, start, end });
    if (pay) {
      const payment = await post(`/orders/${order.id}/payments`, { provider: 'sandbox' });
      await post(`/sandbox/payments/${payment.id}/succeed`);
    }
    return order.id;
  }

  /** Signs the guest in on the phone without the form, and returns their token. */
  async function signIn(): Promise<string> {
    const token = await signInMember(server, GUEST_PHONE);
    await page.addInitScript((value) => localStorage.setItem('wuren.member-token', value), token);
    return token;
  }

  return { server, page, device, roomId: room.id, tableId: table.id, book, signIn };
}
