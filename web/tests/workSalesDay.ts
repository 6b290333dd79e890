// What staff do about goods and purchases, told once for the console and the phone app.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../src/shared/api';
import type { Purchase } from '../src/shared/orders';
import { field, follow, goTo, panel, see } from './adminSupport';
import { openPage, type Language } from './support/browser';
import { at, GUEST_PHONE, openTeaHouse, signInMember } from './support/teaHouse';
import { hire, worker, type App, type Worker } from './workSupport';

export type Counter = Awaited<ReturnType<typeof openCounter>>;

/** The tea house, a buyer, and someone of the staff who has yet to `signIn`. */
export async function openCounter(t: TestContext, app: App, role: Schemas['StaffRole'], language: Language) {
  const house = await openTeaHouse(t, language);
  const { server, shopId: shop_id } = house;
  const page = app === 'work' ? house.page : await openPage(t, server, { screen: 'desk', language });
  const staff = worker(page, app, language);
  const account = await hire(house, role);
  const buyer = await signInMember(server, GUEST_PHONE);
  const post = <T>(path: string, body: object, token = buyer) => server.call<T>('POST', path, { token, body });

  /** Returns the id of the goods. */
  async function shelve(name: string, price: number, stock: Schemas['StockInput'] & { quantity: number }) {
    const { id } = await house.create('goods', { name, price });
    await house.create('stocks', { ...stock, shop_id, goods_id: id });
    return id;
  }

  /** Returns the order as it is once paid, with its code. */
  async function pay({ id }: { id: string }, token = buyer): Promise<Purchase> {
    const payment = await post<{ id: string }>(`/orders/${id}/payments`, { provider: 'sandbox' }, token);
    await post(`/sandbox/payments/${payment.id}/succeed`, {}, token);
    return server.call('GET', `/orders/${id}`, { token });
  }

  return {
    house,
    server,
    staff,
    buyer,
    post,
    shelve,
    pay,
    signIn: () => staff.signIn(account),
    order: (lines: Schemas['BasketLine'][], parent_id?: string) =>
      post<Purchase>('/purchases', { shop_id, lines, parent_id }),
  };
}

/** Waits until the page's big figures are these, as in `{ '可售|Remaining': 3 }`. */
export async function seeFigures(staff: Worker, figures: Record<string, number>): Promise<void> {
  for (const [label, count] of Object.entries(figures)) {
    await see(field(staff.page, staff.say(label)), new RegExp(`^${count}$`));
  }
}

export const seeCounts = (staff: Worker, remaining: number, held: number, sold: number) =>
  seeFigures(staff, { '可售|Remaining': remaining, '待支付|Held': held, '已售|Sold': sold });

/** Types a code as a hand scanner does, and returns the answer once it says `verdict`. */
export async function typeCode(staff: Worker, code: string, verdict: string) {
  const input = staff.page.getByRole('textbox', { name: staff.say('取货码|Buyer’s code') });
  await input.fill(code);
  await input.press('Enter');
  const finding = panel(staff.page, staff.say('查询结果|What was found'));
  await see(finding, staff.say(verdict));
  return finding;
}

/** An order brings on the alert, which leads to the stock. Restocking ends it, and then two tins turn out spoiled. */
export async function keepStock({ staff, shelve, order, pay, signIn }: Counter): Promise<void> {
  const tea = await shelve('西湖龙井 50g', 6800, { quantity: 5, low_stock: 3 });
  await signIn();
  const purchase = await order([{ goods_id: tea, quantity: 2 }]);
  await goTo(staff.page, staff.say('告警|Alerts'));
  await staff.see('有商品快卖完了|Goods are running low');
  await staff.shoot('low-stock');
  await follow(staff.page, staff.say('查看库存|See the stock'));
  await seeCounts(staff, 3, 2, 0);
  await pay(purchase);
  await seeCounts(staff, 3, 0, 2);

  await staff.press('补货|Restock');
  await staff.fill({ '补了多少|How many were added': '12' });
  await see(staff.form, '3 → 15');
  await staff.submit();
  await seeCounts(staff, 15, 0, 2);

  await staff.press('修正库存|Correct the count');
  await staff.fill({ '相差多少|By how many': '16' });
  await staff.submit();
  await see(staff.form, staff.say('可售的只有 15 件|No more than the 15 remaining'));
  await staff.complete('correct-stock', { '相差多少|By how many': '2' }, 'Damp');
  await seeCounts(staff, 13, 0, 2);
  const movements = panel(staff.page, staff.say('库存变动|Stock movements'));
  await see(movements, 'Damp');
  assert.deepEqual((await movements.innerText()).match(/[+−]\d+/g), ['−2', '+12', '−2', '+5']);
  await staff.shoot('stock');

  await staff.visit('/alerts');
  await staff.see('一切正常|All is well');
}

/** A basket from the shelf and from staff, bought during a visit. Its code works once, and a refunded one never. */
export async function handOver({ house, staff, buyer, shelve, order, pay }: Counter): Promise<void> {
  const cups = await shelve('青瓷茶杯', 12800, { quantity: 6, fulfilment: 'staff' });
  const nuts = await shelve('山核桃', 1500, { quantity: 20 });
  const visit = await house.book(buyer, at('09:00'), at('11:00'));
  const purchase = await pay(await order([{ goods_id: cups, quantity: 2 }, { goods_id: nuts }], visit));
  const code = purchase.fulfilment_code ?? '';
  const confirm = staff.button('确认交付|Confirm handover');

  await goTo(staff.page, staff.say('核销|Handover'));
  await staff.page.getByRole('article', { name: '青瓷茶杯 × 2', exact: true }).waitFor();
  await typeCode(staff, purchase.number, '没有找到这个取货码|No purchase has this code');
  const finding = await typeCode(staff, code.replace(/\d{4}/g, '$& '), '已付款，请交给顾客|Paid. Hand this over');
  await see(finding.getByRole('listitem').filter({ hasText: '青瓷茶杯 × 2' }), staff.say('待取货|To collect'));
  await staff.shoot('handover');
  await confirm.click();
  await staff.see('没有待取货的订单|Nothing is waiting to be collected');
  await see(finding.getByRole('status'), staff.say('核销成功|Handed over'));
  await typeCode(staff, code, '已经取过货了|Already collected');
  assert.equal(await confirm.count(), 0);
  await staff.shoot('handover-twice');

  await follow(finding, staff.say(`订单 ${purchase.number}|Order ${purchase.number}`));
  await staff.see('商品已交付|Handed over at');
  await staff.shoot('purchase');
  await follow(staff.page, staff.say('查看这次到店的订单|See the visit'));
  await see(panel(staff.page, staff.say('期间购买的商品|Bought during this visit')), '山核桃 × 1');
  await staff.shoot('visit-purchases');

  const unwanted = await pay(await order([{ goods_id: cups }]));
  await staff.visit('/orders');
  await staff.see('青瓷茶杯 × 1');
  await staff.shoot('purchase-orders');
  await staff.page.getByText('青瓷茶杯 × 1').click();
  await staff.press('退款|Refund');
  await staff.complete('refund-goods', { '退多少|How much': '全额退款|Everything' }, 'Bought by mistake');
  await staff.visit('/fulfilment');
  await typeCode(staff, unwanted.fulfilment_code ?? '', '已退款，请勿交货|Refunded. Hand nothing over');
  assert.equal(await confirm.count(), 0);
}
