// A shop on a cluster, which takes money through the mock of WeChat Pay.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../../src/shared/api';
import { WurenDevice } from '../../hardware/emulators/wuren';
import { MINUTE, type Trade } from '../../mocks/books';
import type { Booking } from '../../support/business';
import { STATION } from '../../support/district';
import { eventually } from '../../support/eventually';
import { Client, PATIENCE } from './client';
import type { Cluster } from './cluster';

export const [DOOR, POWER] = [1, 2];
export const WIRING = { doors: [DOOR], relays: [POWER] };

export type Shop = Awaited<ReturnType<typeof openShop>>;

export async function openShop(t: TestContext, { owner, nginx, wechatPay, mosquitto }: Cluster) {
  await owner.call('PUT', '/admin/settings/brand', { public_url: nginx.url, verification_files: [] });
  await owner.post('/admin/service-accounts', { name: '收款', setup: wechatPay.setup('main') });
  const { id } = await owner.post('/admin/shops', { name: '半山茶舍', timezone: 'Asia/Shanghai', location: STATION });
  const plan = await owner.post('/admin/rate-plans', { name: '茶室', hourly: 4000 });
  let count = 0;

  async function addRoom(): Promise<string> {
    const room = { shop_id: id, name: `包间${++count}`, kind: 'tea', capacity: 4, rate_plan_id: plan.id };
    return (await owner.post('/admin/spaces', room)).id;
  }

  async function addMember() {
    const phone = String(13_800_000_000 + ++count);
    const { token } = await new Client(nginx.url).post<{ token: string }>('/sandbox/members', { phone });
    return Object.assign(new Client(nginx.url, token), { phone });
  }

  /** The provider repeats a notice until it is acknowledged. */
  const notify = (trade: Trade) =>
    eventually(async () => {
      const silence = new Promise<undefined>((resolve) => setTimeout(resolve, 4000, undefined).unref());
      assert.equal((await Promise.race([wechatPay.notify(trade), silence]))?.status, 200);
    }, PATIENCE);

  async function pay(member: Client, order: string): Promise<Trade> {
    const path = `/orders/${order}/payments`;
    const { checkout } = await member.post<Schemas['StartedPayment']>(path, { provider: 'wechat_pay' });
    const trade = await wechatPay.open(checkout);
    wechatPay.books.pay(trade);
    await notify(trade);
    return trade;
  }

  /** A new member's paid booking, which begins in so many hours. */
  async function book(space_id: string, hours = 0) {
    const guest = await addMember();
    const start = (Math.floor(Date.now() / MINUTE) + hours * 60) * MINUTE;
    const order = await guest.post('/bookings', {
      space_id,
      start: new Date(start),
      end: new Date(start + 60 * MINUTE),
    });
    return { guest, id: order.id, trade: await pay(guest, order.id) };
  }

  /** A guest whose visit has begun, before a door with this driver. */
  async function addVisit(driver: string, setup?: object) {
    const room = await addRoom();
    const outputs = [
      { channel: DOOR, role: 'door', space_ids: [room] },
      { channel: POWER, role: 'power', space_ids: [room] },
    ];
    const device = await owner.post<Schemas['Device']>('/admin/devices', {
      shop_id: id,
      name: `门锁${++count}`,
      driver,
      outputs,
      setup,
    });
    const visit = await book(room);
    /** Returns how the unlock ended, as the guest sees it. */
    async function tap(via: { url: string } = nginx) {
      const guest = visit.guest.at(via);
      await guest.post(`/orders/${visit.id}/open`);
      return eventually(async () => {
        const state = (await guest.get<Booking>(`/orders/${visit.id}`)).unlock?.state;
        assert.ok(state === 'opened' || state === 'failed', `The unlock is ${state}.`);
        return state;
      }, PATIENCE);
    }
    return { ...visit, device, tap };
  }

  /** The same with a lock on the broker. */
  async function addMqttVisit() {
    const visit = await addVisit('wuren');
    const login = { url: mosquitto.url, id: visit.device.id, secret: visit.device.secret ?? '' };
    const lock = new WurenDevice(t, login, { wiring: WIRING, now: Date.now });
    await lock.plugIn();
    return { ...visit, lock };
  }

  async function openSale(stock: number, strategy: Schemas['SaleStrategy']): Promise<string> {
    const times = { starts_at: new Date(Date.now() - MINUTE), ends_at: new Date(Date.now() + 60 * MINUTE) };
    return (await owner.post('/admin/sales', { shop_id: id, name: '茶杯', price: 990, stock, strategy, ...times })).id;
  }

  /** Returns the order, or the code of the refusal. A ticket is followed at `via`. */
  async function rush(member: Client, sale: string, via: Client = member): Promise<{ order?: string; code?: string }> {
    const { status, body } = await member.insist<{ id: string; ticket: string }>(
      'POST',
      `/sales/${sale}/purchases`,
      {},
    );
    if (status !== 202) return status === 201 ? { order: body.id } : { code: body.code };
    return eventually(async () => {
      const { state, order_id, code } = await via.get<Schemas['TicketView']>(`/tickets/${body.ticket}`);
      assert.notEqual(state, 'queued');
      return { order: order_id ?? undefined, code: code ?? undefined };
    }, PATIENCE);
  }

  return { id, addRoom, addMember, notify, pay, book, addVisit, addMqttVisit, openSale, rush };
}
