// A small shop for the guest's tests, set up through the API as an owner's script would.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { openPage, screenshot, type Language } from './browser';
import { connectDevice, type Device } from './device';
import { eventually } from './eventually';
import { startServer, type Server } from './server';

export const SHOP_PHONE = '0571-8800 1234';
export const GUEST_PHONE = '13800138000';
export const OTHER_PHONE = '13900139000';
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

/** Signs in by code, which leaves the member's name unverified. */
export async function signInNewcomer(server: Server, phone: string): Promise<string> {
  const { code } = await server.call<{ code: string }>('POST', '/auth/codes', { body: { phone } });
  return (await server.call<{ token: string }>('POST', '/auth/member-tokens', { body: { phone, code } })).token;
}

/** Waits until the latest command for a room's power is this one. */
export function seePower(device: Device, action: 'power_on' | 'power_off'): Promise<void> {
  return eventually(() => assert.equal(device.actionsOn(CHANNEL.power).at(-1), action));
}

/** One room with a lock and a relay, one table with neither, and a guest's phone that has opened nothing yet. */
export async function openTeaHouse(t: TestContext, language: Language) {
  const server = await startServer(t);
  const owner = await server.run('token');
  const admin = <T>(method: string, path: string, body?: object) =>
    server.call<T>(method, `/admin/${path}`, { body, token: owner });
  const create = (path: string, body: object) => admin<{ id: string; secret?: string }>('POST', path, body);

  const shop = await create('shops', {
    name: '半山茶舍',
    timezone: 'Asia/Shanghai',
    address: '杭州市西湖区满觉陇路 18 号',
    phone: SHOP_PHONE,
    hours: [{ from: '08:00', to: '02:00' }],
  });
  const space = { shop_id: shop.id, rate_plan_id: (await create('rate-plans', PLAN)).id, capacity: 6 };

  /** A tea room with a controller of its own, which has this `setup`. */
  async function addRoom(name: string, fields: object = {}, setup: object = {}) {
    const { id } = await create('spaces', { ...space, name, kind: 'tea', cleaning_minutes: 15, ...fields });
    const outputs = [
      { channel: CHANNEL.door, role: 'door', space_ids: [id] },
      { channel: CHANNEL.power, role: 'power', space_ids: [id] },
      { channel: CHANNEL.streetDoor, role: 'street_door', space_ids: [id] },
    ];
    const login = await create('devices', { shop_id: shop.id, name: `${name}控制器`, driver: 'wuren', outputs, setup });
    return { id, device: await connectDevice(t, server, login) };
  }

  const room = await addRoom('听雨轩');
  const table = await create('spaces', { ...space, name: '1 号台', kind: 'billiards' });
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

  /** Signs the guest in, and shows a paid booking of theirs for today. */
  async function showBooking(start: string, end: string): Promise<string> {
    const orderId = await book(await signIn(), at(start), at(end));
    await page.goto(`/orders/${orderId}`);
    return orderId;
  }

  /** Changes some of the shop's house rules. */
  function setHouseRules(changes: Partial<Schemas['HouseRulesInput']>) {
    const usual = { walk_ins: true, enter_dirty_early: true, sell_dirty_now: true, cleaning_pay: 0 };
    return admin('PUT', `shops/${shop.id}/house-rules`, { ...usual, ...changes });
  }

  /** Answers the newest request for a refund or a withdrawal. */
  async function answer(kind: 'refund-requests' | 'withdrawals', verdict: 'approve' | 'reject', reason: string) {
    const { items } = await admin<{ items: { id: string }[] }>('GET', kind);
    await create(`${kind}/${items[0]?.id}/${verdict}`, { reason });
  }

  return {
    server,
    page,
    owner,
    device: room.device,
    shopId: shop.id,
    planId: space.rate_plan_id,
    roomId: room.id,
    tableId: table.id,
    admin,
    create,
    addRoom,
    setHouseRules,
    answer,
    book,
    signIn,
    showBooking,
    shoot: (name: string, fullPage = false) => screenshot(page, `guest-${name}-${language}`, { fullPage }),
  };
}
