// A day of pickups as staff see it, at the desk and on a phone.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Schemas } from '../src/shared/api';
import { cellsOf, field, follow, goTo, panel, press, see } from './adminSupport';
import { openPage, type Language } from './support/browser';
import { ADDRESS, northOfHome, openDistrict } from './support/district';
import { eventually } from './support/eventually';
import { at, signInMember } from './support/teaHouse';
import { NAMES, worker, type App } from './workSupport';

type Station = Awaited<ReturnType<typeof openStation>>;

/** The district, and someone of its staff who has yet to `signIn`. */
async function openStation(t: TestContext, app: App, role: Schemas['StaffRole'], language: Language) {
  const district = await openDistrict(t, language, { call_out_fee: 1500 });
  const { server, admin } = district;
  const account = { username: role, password: 'osmanthus in autumn' };
  await admin('POST', 'staff', { ...account, name: NAMES[role], role });
  const page = await openPage(t, server, { screen: app === 'work' ? 'phone' : 'desk', language });
  const staff = worker(page, app, language);

  /** Enrols a collector who is on duty so far north of the household. */
  async function station(name: string, phone: string, meters: number) {
    const id = await district.enrol({ name, phone });
    const token = await signInMember(server, phone);
    const moveTo = (to: number) => server.call('PUT', '/collector/position', { token, body: northOfHome(to) });
    await moveTo(meters);
    return { id, token, moveTo };
  }

  return { ...district, page, staff, station, signIn: () => staff.signIn(account) };
}

test('a manager watches the map, and assigns a pickup that nobody takes', async (t) => {
  const { server, admin, page, staff, station, request, signIn } = await openStation(t, 'admin', 'manager', 'zh');
  const far = await station('赵师傅', '13600136001', 1500);
  const near = await station('李师傅', '13600136002', 400);
  const full = await station('孙师傅', '13600136003', -200);
  const [shop] = (await admin<Schemas['Page_Shop']>('GET', 'shops')).items;
  await admin('PUT', `collectors/${full.id}`, { shop_id: shop?.id, name: '孙师傅', capacity: 1 });
  await admin('POST', `orders/${await request('灯市口大街 8 号')}/assign`, { collector_id: full.id });
  await signIn();
  await goTo(page, '上门回收');
  await page.getByRole('img', { name: '李师傅' }).waitFor();

  const id = await request();
  const row = page.getByRole('listitem', { name: ADDRESS });
  await see(row, '待接单');
  await server.call('POST', `/orders/${id}/decline`, { token: far.token });
  await server.moveClock(at('09:11'));
  await Promise.all([far.moveTo(300), near.moveTo(900), full.moveTo(-200)]);
  const topOf = async (name: string) => (await page.getByRole('img', { name }).boundingBox())?.y ?? NaN;
  await eventually(
    async () => assert.ok((await topOf('李师傅')) < (await topOf('赵师傅')), 'The pins did not move.'),
    15_000,
  );
  await eventually(async () =>
    assert.deepEqual(
      (await cellsOf(page)).map(([name, , status, workload]) => [name, status, workload]),
      [
        ['赵师傅', '可接单', '手上 0 单，最多 3 单'],
        ['李师傅', '可接单', '手上 0 单，最多 3 单'],
        ['孙师傅', '已满单', '手上 1 单，最多 1 单'],
      ],
    ),
  );
  await page.getByRole('img', { name: '孙师傅' }).click();
  await page.locator('li[aria-current=true]', { hasText: '灯市口大街 8 号' }).waitFor();
  await staff.shoot('pickups-live');

  await press(row, '指派回收员');
  await see(staff.form, '另有 1 位已满单');
  assert.deepEqual(
    (await staff.form.locator('label').allInnerTexts()).map((label) => label.split(' · ').slice(0, 2)),
    [
      ['赵师傅', '相距 300 米'],
      ['李师傅', '相距 900 米'],
      ['王师傅', '未上班'],
    ],
  );
  await staff.shoot('pickups-assign', false);
  await staff.submit();
  await see(row, '赵师傅');

  await server.moveClock(at('11:12'));
  await goTo(page, '告警');
  await page.getByRole('article', { name: '回收员迟迟没有称重' }).locator(`a[href$="${id}"]`).click();
  await staff.press('改派');
  await staff.form.getByRole('radio', { name: '王师傅' }).check();
  await staff.fill({ '原因（选填）': '三轮车坏了' });
  await staff.submit();
  await see(panel(page, '上门回收'), '137 0013 7000');
  await see(panel(page, '派单记录'), '已退单或改派');
  await see(panel(page, '派单记录'), '没有回应');
  await see(panel(page, '订单记录'), '改派给了另一位回收员');
  await staff.shoot('pickup-order');

  await staff.press('取消回收');
  await staff.complete('pickup-call-off', {}, '联系不上顾客');
  await see(panel(page, '上门回收'), '门店取消');
  // Transfers are for those who keep the accounts.
  await goTo(page, '退款审核');
  await panel(page, '充值退款').waitFor();
  assert.equal(await panel(page, '提现').count(), 0);
  staff.expectRefusals();
  await server.run('check');
});

async function decideOnPayouts({ page, staff, post, weighed }: Station): Promise<void> {
  const disputed = await weighed(2000);
  await post('member', `/orders/${disputed}/dispute`, { reason: 'The cardboard was left out' });
  await post('member', `/orders/${await weighed(8000, '8 Dengshikou Street')}/confirm`);
  await post('member', `/orders/${await weighed(6000, '12 Nanheyan Street')}/confirm`);
  await goTo(page, 'Alerts');
  await see(page.getByRole('article', { name: 'A household disputes a weighing' }), 'The cardboard was left out');
  await goTo(page, 'Pickups');
  await follow(page, 'To decide · 3');
  const item = (name: string) => page.getByRole('article', { name });
  await see(item('A payout of ¥360.00 needs approval'), '废铜 8 kg');
  await staff.shoot('pickups-to-decide');

  await press(item('¥360.00'), 'Refuse the payout');
  await staff.complete('payout-refusal', {}, 'Nothing was collected');
  await press(item('¥270.00'), 'Approve the payout');
  await staff.complete('payout-approval', {}, 'The slip is right');
  await item('A weighing of ¥90.00 is disputed').getByRole('link').click();
  await panel(page, 'Weighing slip').waitFor();
  await staff.shoot('pickup-disputed');
  await staff.press('Approve the payout');
  await staff.fill({ 'Weighing slip': 'Correct it', '1. 废铜': '1.75', 'Add a material': '纸箱', '2. 纸箱': '12.5' });
  await see(staff.form, 'The household gets ¥93.75 instead of ¥90.00.');
  await staff.complete('payout-correction', {}, 'Weighed again');
  await see(panel(page, 'Weighing slip'), '12.5 kg × ¥1.20/kg');
  await post('member', `/orders/${disputed}/rate`, { stars: 4, comment: 'Put right quickly' });
  await page.reload();
  await see(panel(page, 'Pickup'), '4 of 5 stars · Put right quickly');
  await see(panel(page, 'Journal'), 'Paid into the household’s wallet · ¥93.75');
  assert.doesNotMatch(await panel(page, 'Journal').innerText(), /The order was updated/);
  await staff.shoot('pickup-finished');
}

async function readFigures({ page, staff }: Station): Promise<void> {
  await goTo(page, 'Pickups');
  await follow(page, 'Figures');
  await see(field(page, 'Paid out'), '¥363.75');
  assert.deepEqual(await cellsOf(panel(page, 'Weight by material')), [
    ['纸箱', '12.5 kg', '¥15.00'],
    ['废铜', '7.8 kg', '¥348.75'],
  ]);
  assert.deepEqual(await cellsOf(panel(page, 'Weighed and paid out, by collector')), [
    ['王师傅', '3', '1', '28.3 kg', '¥720.00', '¥363.75', '¥0.00', '-¥356.25'],
  ]);
  await staff.shoot('pickup-figures');
  await follow(page, '王师傅');
  await staff.see('Payout refused');
  assert.deepEqual(
    (await cellsOf(page)).map((cells) => cells.slice(4)),
    [
      ['Payout ¥270.00', 'Finished'],
      ['–', 'Payout refused'],
      ['Payout ¥93.75', 'Finished'],
    ],
  );
  await staff.shoot('pickups-all');
}

async function answerTransfers({ page, staff, post }: Station): Promise<void> {
  await post('member', '/transfers', { amount: 30_000 });
  await goTo(page, 'Alerts');
  await follow(page.getByRole('article', { name: 'A transfer needs approval' }), 'See the transfer');
  await press(page.getByRole('article', { name: 'Transfer of ¥300.00' }), 'Reject');
  await staff.complete('transfer-rejection', {}, 'The member asked');
  await post('member', '/transfers', { amount: 25_000 });
  const transfer = page.getByRole('article', { name: 'Transfer of ¥250.00' });
  await transfer.waitFor();
  await staff.shoot('transfers');
  await press(transfer, 'Approve');
  await staff.complete('transfer-approval', {}, 'Checked and in order');
  await staff.see('No transfers');
  await page.locator('main header').getByText('Approved').click();
  await follow(transfer, 'See the member');
  await see(panel(page, 'Statement'), 'Earnings returned');
  assert.deepEqual(
    (await cellsOf(panel(page, 'Statement'))).map((cells) => cells.slice(1, 3)),
    [
      ['Earnings withdrawn', '-¥250.00'],
      ['Earnings returned', '+¥300.00'],
      ['Earnings withdrawn', '-¥300.00'],
      ['Payout', '+¥93.75'],
      ['Payout', '+¥270.00'],
    ],
  );
}

/** A sandbox's provider sends every transfer, so the server's two answers are stood in for. */
async function handOverTransfer({ page, staff, admin }: Station): Promise<void> {
  const [sent] = (await admin<Schemas['Page_StaffTransfer']>('GET', 'transfers')).items;
  let waiting = [{ ...sent, state: 'unsent', provider: 'offline' }];
  await page.route('**/admin/transfers?*', (route) => route.fulfill({ json: { items: waiting } }));
  await page.route(`**/admin/transfers/${sent?.id}/confirm`, (route) => {
    waiting = [];
    return route.fulfill({ json: sent });
  });
  await goTo(page, 'Requests');
  const transfer = page.getByRole('article', { name: 'Transfer of ¥250.00' });
  await see(transfer, 'Pay the member yourself');
  assert.deepEqual(await transfer.getByRole('button').allInnerTexts(), ['Confirm handed over', 'Reject']);
  await press(transfer, 'Confirm handed over');
  await staff.complete('transfer-handover', {}, 'Paid in cash');
  await staff.see('No transfers');
}

test('finance decides on payouts and transfers, and reads the figures', async (t) => {
  const station = await openStation(t, 'admin', 'finance', 'en');
  await station.signIn();
  await decideOnPayouts(station);
  await readFigures(station);
  await answerTransfers(station);
  await handOverTransfer(station);
  station.staff.expectRefusals();
  await station.server.run('check');
});

test('a manager corrects a disputed weighing on a phone', async (t) => {
  const { server, page, staff, post, admin, materials, enrol, signIn } = await openStation(t, 'work', 'manager', 'zh');
  const bulky = { address: ADDRESS, location: northOfHome(0), note: '旧冰箱，六楼没有电梯', bulky: true };
  const { id } = await post('member', '/pickups', bulky);
  const payment = await post('member', `/orders/${id}/payments`, { provider: 'sandbox' });
  await post('member', `/sandbox/payments/${payment.id}/succeed`);
  const phone = '13600136002';
  await admin('POST', `orders/${id}/assign`, { collector_id: await enrol({ name: '李师傅', phone }) });
  const items = [
    { material_id: materials.paper, grams: 8000 },
    { material_id: materials.bottles, grams: 1200 },
  ];
  await server.call('POST', `/orders/${id}/weigh`, { token: await signInMember(server, phone), body: { items } });
  await post('member', `/orders/${id}/dispute`, { reason: '纸箱不止 8 公斤，瓶子没有卖' });

  await signIn();
  await staff.visit('/orders');
  await staff.see('回收款 ¥11.82 · 上门费 ¥15.00');
  await staff.shoot('pickup-orders');
  await page.getByRole('link', { name: ADDRESS }).click();
  await see(panel(page, '上门回收'), '136 0013 6002');
  await staff.button('退上门费').waitFor();
  await staff.shoot('pickup-disputed');
  await staff.press('同意付款');
  await staff.complete(
    'payout-correction',
    { 称重单: '更正称重单', '1. 纸箱': '10.25', '2. 塑料瓶': '' },
    '已重新称重',
  );
  await see(panel(page, '称重单'), '10.25 公斤 × ¥1.20/公斤');
  assert.doesNotMatch(await panel(page, '称重单').innerText(), /塑料瓶/);
  await see(panel(page, '订单记录'), '回收款已存入顾客的余额 · ¥12.30');
  staff.expectRefusals();
  await server.run('check');
});
