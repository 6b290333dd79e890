// A day of staff actions, which is the same in the console and in the phone app.
import assert from 'node:assert/strict';
import type { Schemas } from '../src/shared/api';
import { panel, see } from './adminSupport';
import { eventually } from './support/eventually';
import { at, CHANNEL, GUEST_PHONE, OTHER_PHONE, seePower, signInMember } from './support/teaHouse';
import type { TeaHouse, Worker } from './workSupport';

const AMOUNT = '金额|Amount';

async function seeMoney(house: TeaHouse, id: string, expected: Partial<Schemas['StaffOrder']>): Promise<void> {
  await eventually(async () => {
    const order = await house.admin<Schemas['StaffOrder']>('GET', `orders/${id}`);
    assert.deepEqual(order, { ...order, ...expected });
  });
}

/** Every entry has words of its own, and each of the `reasons` stands there once, beside the name of who gave it. */
async function readJournal(staff: Worker, name: string, reasons: string[]): Promise<void> {
  const journal = panel(staff.page, staff.say('订单记录|Journal'));
  for (const reason of reasons)
    await journal.getByRole('listitem').filter({ hasText: reason }).getByText(name).waitFor();
  assert.equal(await journal.getByText(staff.say('订单有更新|The order was updated')).count(), 0);
}

export async function serveGuestWhoPhones(house: TeaHouse, staff: Worker, name: string): Promise<void> {
  const other = await house.addRoom('竹里馆');
  await staff.visit('');
  await staff.press('代客预订|Book for a guest');
  await staff.fill({ '顾客手机号|Guest’s phone': '138 0013 8000', '开始时间|From': '10:00', '结束时间|To': '12:00' });
  await staff.see('合计 ¥80.00 · 押金 ¥50.00|Total ¥80.00 · Deposit ¥50.00');
  await staff.fill({ '付款|Payment': '已线下收款|Paid in person' });
  await staff.form.getByText(staff.say('合计 ¥80.00|Total ¥80.00'), { exact: true }).waitFor();
  await staff.submit();
  await staff.see('请填写此项|This is required');
  await staff.complete('book', {}, '张先生来电');

  await staff.visit('/orders');
  await staff.see('138 0013 8000');
  await staff.shoot('orders');
  await staff.page.locator('main a[href*="/orders/"]').click();
  await staff.press('续时|Extend');
  const id = staff.page.url().split('/').at(-1) ?? '';
  await seeMoney(house, id, { state: 'paid', paid: 8000, deposit: 0 });
  await staff.complete('extend', { '延长|Extra time': '30' }, '多坐半小时');
  await staff.see('10:00 – 12:30');
  await staff.press('调换|Move');
  await staff.complete('move', { '空间|Space': '竹里馆' }, '想要靠窗的');
  await staff.see('竹里馆 · 半山茶舍');

  await house.server.moveClock(at('10:00'));
  await staff.press('远程开门|Open the door');
  await staff.complete('door', {}, '先放行李');
  assert.deepEqual(other.device.actionsOn(CHANNEL.door), ['open']);
  await staff.press('确认顾客已进场|The guest is in');
  await staff.complete('admit', {}, '替他开了门');
  await seePower(other.device, 'power_on');
  await staff.see('顾客已进场|The guest went in');
  await staff.shoot('order-running');

  await staff.press('退款|Refund');
  await staff.complete('refund-part', { [AMOUNT]: '10' }, '空调不够暖');
  await staff.see('待当面退还|To be handed back');
  await staff.press('确认已退还|Confirm handed back');
  await staff.complete('hand-back', {}, '给了现金');
  await seeMoney(house, id, { total: 9000, refunded: 1000 });
  await staff.press('收取赔偿|Charge for damage');
  await staff.complete('damage', { [AMOUNT]: '30' }, '打碎了盖碗');

  await house.server.moveClock(at('12:50'));
  await staff.see('超时中|In overtime');
  await staff.press('结束使用|Finish the visit');
  await staff.complete(
    'finish',
    { '结束于|As of': '更早的时间|An earlier time', '离开时间|Left at': '12:30' },
    '按时走了',
  );
  await seePower(other.device, 'power_off');
  await seeMoney(house, id, { state: 'settling', total: 12_000, due: 5000 });
  await staff.press('减免欠款|Waive what is due');
  await staff.complete('waive', {}, '十年的熟客');
  await seeMoney(house, id, { state: 'completed', total: 7000, due: 0 });

  const reasons = [
    '张先生来电',
    '多坐半小时',
    '想要靠窗的',
    '空调不够暖',
    '给了现金',
    '打碎了盖碗',
    '按时走了',
    '十年的熟客',
  ];
  await readJournal(staff, name, reasons);
  await staff.shoot('order-done');
  staff.expectRefusals();
}

export async function answerUnhappyGuest(house: TeaHouse, staff: Worker, name: string): Promise<void> {
  const token = await signInMember(house.server, OTHER_PHONE);
  const id = await house.book(token, at('13:00'), at('15:00'));
  const asGuest = (action: string, body: object) =>
    house.server.call('POST', `/orders/${id}/${action}`, { token, body });
  await asGuest('open', {});
  await seePower(house.device, 'power_on');
  await asGuest('report', { problem: 'broken', note: '烧水壶坏了' });
  await asGuest('request-refund', { reason: '没法泡茶' });

  await staff.visit('/alerts');
  await staff.see('烧水壶坏了');
  await staff.shoot('alerts');
  const alert = staff.page.getByRole('article').filter({ hasText: '烧水壶坏了' });
  await alert.getByRole('button', { name: staff.say('标为已处理|Mark as resolved') }).click();
  await alert.waitFor({ state: 'hidden' });

  await staff.visit('/requests');
  await staff.see('没法泡茶');
  await staff.shoot('requests');
  await staff.press('拒绝|Reject');
  await staff.complete('reject-request', {}, '马上送新壶');
  await staff.see('没有订单退款申请|No refund requests');
  await asGuest('request-refund', { amount: 2000, reason: '等了半小时' });
  await staff.press('同意|Approve');
  await staff.complete('approve-request', { [AMOUNT]: '15' }, '抱歉久等');
  await seeMoney(house, id, { total: 6500, refunded: 1500 });

  await staff.visit(`/orders/${id}`);
  await staff.press('退款|Refund');
  await staff.fill({ '退多少|How much': '全额退款|Everything' });
  await see(staff.form, '¥115.00');
  await staff.complete('refund-all', {}, '整间停水');
  await seeMoney(house, id, { state: 'refunded', total: 0, refunded: 13_000 });
  await seePower(house.device, 'power_off');
  await assert.rejects(asGuest('open', {}), /409/);
  await readJournal(staff, name, ['马上送新壶', '抱歉久等', '整间停水']);
  staff.expectRefusals();
}

export async function lookAfterRoom(house: TeaHouse, staff: Worker): Promise<void> {
  const token = await signInMember(house.server, OTHER_PHONE);
  await house.book(token, at('19:00'), at('21:00'));
  await staff.visit(staff.app === 'work' ? `/spaces/${house.roomId}` : '');
  async function ask(action: string): Promise<void> {
    if (staff.app === 'work') return staff.press(action);
    await staff.press('操作：听雨轩|Actions for 听雨轩');
    await staff.page.locator('.n-dropdown-option:visible', { hasText: staff.say(action) }).click();
  }

  await ask('控制电源|Switch the power');
  await staff.complete('power', { '电源|Power': '通电|On', '保持|For': '40' }, '修水管');
  await seePower(house.device, 'power_on');

  await ask('锁定时段|Block time');
  await staff.fill({ '开始时间|Start time': '16:00', '结束时间|End time': '20:00', '原因|Reason': '茶艺课' });
  await staff.submit();
  await staff.form.locator('[data-error]').waitFor();
  await staff.shoot('block-refused', false);
  staff.expectRefusals('409 /api/v1/admin/blocks');
  await staff.complete('block', { '结束时间|End time': '18:00', '重复|Repeat': '每周|Weekly' }, '茶艺课');
  await staff.see('每周二 16:00 – 18:00|Every Tue 16:00 – 18:00');
  const bookNextWeek = () => house.book(token, at('16:00', '10'), at('17:00', '10'));
  await assert.rejects(bookNextWeek(), /slot_taken/);
  const held = staff.say('手动通电，到 13:30|Held on until 13:30');
  await staff.page
    .getByText(held)
    .or(staff.page.getByRole('img', { name: held }))
    .waitFor();
  await staff.shoot('space');

  await staff.press('解除锁定|Lift the block');
  await staff.complete('lift', {}, '课程取消');
  await bookNextWeek();
  await ask('控制电源|Switch the power');
  await staff.complete('power-auto', {}, '修好了');
  await seePower(house.device, 'power_off');
  staff.expectRefusals();
}

/** Leaves the member's page open. */
export async function rewardThenBan(house: TeaHouse, staff: Worker): Promise<void> {
  await house.create('coupon-offers', {
    name: '回头客券',
    benefit: { type: 'amount_off', amount: 2000, minimum: 8000 },
  });
  await staff.visit('/members');
  await staff.see('139 0013 9000');
  await staff.shoot('members');
  await staff.page.getByLabel(staff.say('搜索手机号或姓名|Phone number or name')).fill('138 0013');
  await staff.page.getByText('139 0013 9000').waitFor({ state: 'hidden' });
  await staff.page.getByText('138 0013 8000').click();

  await staff.press('送优惠券|Give a coupon');
  await staff.complete('coupon', {}, '赔个不是');
  if (staff.app === 'work') await staff.press('优惠券|Coupons');
  await staff.see('回头客券');

  const token = await signInMember(house.server, GUEST_PHONE);
  const book = () => house.book(token, at('10:00', '04'), at('11:00', '04'));
  await staff.press('拉黑|Ban');
  await staff.complete('ban', {}, '在包间抽烟');
  await assert.rejects(book(), /banned/);
  await staff.button('解除拉黑|Lift the ban').waitFor();
  await staff.shoot('member');
  await staff.press('解除拉黑|Lift the ban');
  await staff.complete('unban', {}, '认错人了');
  await book();
  await staff.press('强制退出登录|Sign out everywhere');
  await eventually(() => assert.rejects(house.server.call('GET', '/me', { token }), /401/));
  staff.expectRefusals();
}

/** What only an owner or finance can do. It starts on a member's page. */
export async function keepWallets(house: TeaHouse, staff: Worker): Promise<void> {
  const token = await signInMember(house.server, GUEST_PHONE);
  const post = (path: string, body?: object) => house.server.call<{ id: string }>('POST', path, { token, body });
  const balance = async () => (await house.server.call<{ balance: number }>('GET', '/me', { token })).balance;
  const offer = await house.create('topup-offers', { amount: 50_000, bonus: 8000 });
  const topup = await post('/topups', { offer_id: offer.id, shop_id: house.shopId });
  await post(`/sandbox/payments/${(await post(`/orders/${topup.id}/payments`, { provider: 'sandbox' })).id}/succeed`);

  await staff.press('调整余额|Adjust the wallet');
  await staff.complete('adjust', { '本金|Cash': '19.9' }, '补上旧卡余额');
  assert.equal(await balance(), 59_990);
  if (staff.app === 'work') await staff.press('余额明细|Statement');
  await staff.see('+¥19.90');
  await staff.shoot('wallet');

  await post(`/orders/${topup.id}/withdraw`);
  await staff.visit('/requests');
  await staff.see('申请退回充值 ¥500.00|Withdrawal of ¥500.00');
  await staff.shoot('withdrawal');
  await staff.press('同意|Approve');
  await staff.complete('approve-withdrawal', {}, '搬家了');
  await seeMoney(house, topup.id, { refunded: 50_000 });
  assert.equal(await balance(), 1990);
  await staff.visit(`/orders/${topup.id}`);
  await staff.see('已存入顾客的账户|added to the guest’s account');
  await staff.shoot('order-topup');
  staff.expectRefusals();
}
