// Members of all four lines, who keep coming whatever happens, and remember what they were told.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Schemas } from '../../../src/shared/api';
import { DAY, MINUTE, refundedOf, sum, type Trade } from '../../mocks/books';
import { HOME } from '../../support/district';
import { eventually } from '../../support/eventually';
import { pictureOf } from '../../support/faces';
import { PATIENCE, type Client } from './client';
import type { Cluster } from './cluster';
import type { Shop } from './shop';

const SALE_STOCK = 2;
/** Leaves a small machine the time to run nine servers as well. */
const PAUSE_MS = 150;

/** What a member was last told of an order, and the money that they handed over for it. */
interface Receipt {
  state: string;
  trade?: Trade;
}

export async function gatherCrowd({ owner, nginx, wechatPay }: Cluster, shop: Shop) {
  const receipts = new Map<string, Receipt>();
  const photos: string[] = [];
  const sales: string[] = [];
  const members = (count: number) => Promise.all(Array.from({ length: count }, shop.addMember));

  /** Two members ask for one thing at once, and exactly one gets it. */
  async function race(path: string, body: object): Promise<{ winner: Client; order: string }> {
    const rivals = await members(2);
    const answers = await Promise.all(rivals.map((rival) => rival.insist<{ id: string }>('POST', path, body)));
    assert.deepEqual(answers.map(({ status }) => status).sort(), [201, 409], `${path}: ${JSON.stringify(answers)}`);
    const index = answers.findIndex(({ status }) => status === 201);
    return { winner: rivals[index] as Client, order: answers[index]?.body.id ?? '' };
  }

  /** Every second booking is cancelled for a refund, and every third payment's notice comes twice. */
  async function bookings() {
    const space_id = await shop.addRoom();
    const first = Math.floor(Date.now() / MINUTE) * MINUTE + 2 * DAY;
    return async (round: number) => {
      const start = first + round * 60 * MINUTE;
      const { winner, order } = await race('/bookings', {
        space_id,
        start: new Date(start),
        end: new Date(start + 60 * MINUTE),
      });
      const trade = await shop.pay(winner, order);
      if (round % 3 === 0) await shop.notify(trade);
      if (round % 2 === 0) await winner.post(`/orders/${order}/cancel`);
      receipts.set(order, { state: round % 2 === 0 ? 'refunded' : 'paid', trade });
    };
  }

  async function flashSales() {
    return async (round: number) => {
      const sale = await shop.openSale(SALE_STOCK, round % 2 ? 'queue' : 'gate');
      sales.push(sale);
      const buy = async (member: Client): Promise<void> => {
        const { order, code } = await shop.rush(member, sale);
        if (order) return void receipts.set(order, { state: 'paid', trade: await shop.pay(member, order) });
        if (code === 'retry') return buy(member);
        // A ticket that was taken for lost can have won after all.
        const [won] = code === 'limit_reached' ? await member.list<{ id: string }>('/orders') : [];
        if (won) return void receipts.set(won.id, { state: 'paid', trade: await shop.pay(member, won.id) });
        assert.equal(code, 'sold_out');
      };
      await Promise.all((await members(SALE_STOCK * 2)).map(buy));
    };
  }

  async function loans() {
    const device = await owner.post('/admin/devices', { shop_id: shop.id, name: '书柜控制器', driver: 'wuren' });
    const cabinet = await owner.post('/admin/cabinets', {
      shop_id: shop.id,
      name: '书柜',
      cells: 4,
      device_id: device.id,
      sensing: 'door',
    });
    const title = await owner.post('/admin/titles', { title: '红楼梦', author: '曹雪芹' });
    await owner.post('/admin/copies', { title_id: title.id, cabinet_id: cabinet.id, cell: 1 });
    return async () => {
      const { winner, order } = await race('/loans', { title_id: title.id, cabinet_id: cabinet.id });
      await winner.post(`/orders/${order}/cancel`);
      receipts.set(order, { state: 'cancelled' });
    };
  }

  async function pickups() {
    const material = await owner.post('/admin/materials', { name: '纸箱', price_per_kg: 120 });
    return async () => {
      const [household, collector] = [await shop.addMember(), await shop.addMember()];
      const enrolled = await owner.post('/admin/collectors', {
        shop_id: shop.id,
        name: '王师傅',
        phone: collector.phone,
      });
      const { id } = await household.post('/pickups', { address: '东华门小区', location: HOME });
      await owner.post(`/admin/orders/${id}/assign`, { collector_id: enrolled.id });
      await collector.post(`/orders/${id}/weigh`, { items: [{ material_id: material.id, grams: 10_000 }] });
      await household.post(`/orders/${id}/confirm`);
      assert.equal((await household.get<{ balance: number }>('/me')).balance, 1200);
      receipts.set(id, { state: 'finished' });
    };
  }

  async function uploads() {
    return async () => void photos.push((await owner.post('/admin/uploads', pictureOf('wall'))).id);
  }

  const habits = await Promise.all([bookings(), bookings(), flashSales(), loans(), pickups(), uploads()]);
  const rounds = habits.map(() => 0);
  let isLeaving = false;
  const going = Promise.all(
    habits.map(async (habit, index) => {
      for (let round = 0; !isLeaving; rounds[index] = ++round) await habit(round).then(() => setTimeout(PAUSE_MS));
    }),
  );
  going.catch(() => (isLeaving = true));

  /** Returns once every kind of member has been served from start to finish since the call. */
  async function isServed(): Promise<void> {
    const before = [...rounds];
    const hasGoneOn = () => rounds.every((count, index) => count >= (before[index] ?? 0) + 2);
    await Promise.race([
      going,
      eventually(() => assert.ok(isLeaving || hasGoneOn(), `Rounds: ${before} to ${rounds}`), PATIENCE),
    ]);
    if (isLeaving) await going;
  }

  async function leave(): Promise<void> {
    isLeaving = true;
    await going;
  }

  /** Compares the server's records with what members were told, and with the provider's books. */
  async function audit(): Promise<void> {
    const orders = await owner.list<Schemas['Order']>('/admin/orders');
    assert.deepEqual(orders.map(({ id }) => id).sort(), [...receipts.keys()].sort());
    for (const [id, { state, trade }] of receipts) {
      const paid = trade?.received ?? 0;
      const refunded = state === 'refunded' ? paid : 0;
      await eventually(async () => {
        const record = await owner.get<Schemas['OrderRecord']>(`/admin/orders/${id}`);
        assert.deepEqual(
          [record.state, record.paid, record.refunded, trade ? refundedOf(trade) : 0, trade?.refunds.length ?? 0],
          [state, paid, refunded, refunded, Math.sign(refunded)],
          JSON.stringify({ record, refunds: trade?.refunds }),
        );
      }, PATIENCE);
    }
    assert.equal(sum(wechatPay.books.trades.map(({ received }) => received)), sum(orders.map(({ paid }) => paid)));
    assert.equal(orders.filter(({ kind }) => kind === 'purchase').length, sales.length * SALE_STOCK);
    for (const sale of sales) assert.equal((await owner.get<{ remaining: number }>(`/sales/${sale}`)).remaining, 0);
    for (const photo of photos) assert.equal((await fetch(`${nginx.url}/api/v1/uploads/${photo}`)).status, 200);
  }

  return { receipts, isServed, leave, audit };
}
