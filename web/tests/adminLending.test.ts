// A library's day at the desk.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import type { Loan } from '../src/shared/orders';
import { cellsOf, field, follow, goTo, panel, see } from './adminSupport';
import { at, OTHER_PHONE, signInMember } from './support/teaHouse';
import { cell, reviewSharedBooks, settleAbnormalReturn, startShift, upholdDispute, type Shift } from './workLendingDay';

async function watchPickup({ staff, east, titles, asMember }: Shift): Promise<void> {
  await follow(staff.page, '东门书柜');
  await cell(staff, 1, 'Stocked', '红楼梦').click();
  const { id } = await asMember<Loan>('POST', '/loans', { title_id: titles[0]?.id, cabinet_id: east.id });
  await cell(staff, 1, 'Reserved', '红楼梦').waitFor();
  await see(panel(staff.page, 'Cell 1'), '138 0013 8000');
  await staff.shoot('cabinet');

  await asMember('POST', `/orders/${id}/open`, {});
  await east.shut(1, { occupied: false });
  await cell(staff, 1, 'Free').waitFor();
  await see(panel(staff.page, 'Journal'), 'Unlocked · for a pickup');
}

async function mendCell({ staff }: Shift): Promise<void> {
  await cell(staff, 2, 'Stocked', '三体').click();
  await panel(staff.page, 'Cell 2').waitFor();
  await staff.press('Take out of service');
  await staff.complete('out-of-service', {}, 'The hinge is bent');
  await cell(staff, 2, 'In repair', '三体').waitFor();
  await see(panel(staff.page, 'Journal'), 'The hinge is bent');
  await staff.press('Put back in service');
  await staff.complete('in-service', {}, 'New hinge');
  await cell(staff, 2, 'Stocked', '三体').waitFor();
}

/** A book vanishes from its cell, and turns up again. */
async function findMissingBook({ staff, east }: Shift): Promise<void> {
  await east.device.report('door_closed', { channel: 2, occupied: false });
  await goTo(staff.page, 'Alerts');
  await staff.see('A cell does not hold what it should');
  await follow(staff.page, '东门书柜 · Cell 2');
  await see(panel(staff.page, 'Cell 2'), 'The cabinet senses');
  await staff.shoot('cell-in-doubt');
  await staff.press('Count the cell');
  await staff.fill({ 'It holds': 'Empty' });
  await staff.submit();
  await cell(staff, 2, 'Free').waitFor();

  await goTo(staff.page, 'Titles');
  await follow(staff.page, 'Missing books · 1');
  await staff.press('Shelve it');
  await see(field(staff.form, 'Cell'), 'Cell 1');
  await staff.fill({ 'Its door': 'Leave shut' });
  await staff.submit();
  await staff.see('No book is missing');
}

async function ruleLoss({ server, staff }: Shift): Promise<void> {
  await server.moveClock(at('10:00', '10'));
  await goTo(staff.page, 'Loans');
  await see(staff.page.getByRole('row', { name: /红楼梦/ }), 'Overdue');
  await staff.shoot('loans');
  await follow(staff.page, '红楼梦');
  await staff.press('Rule it lost');
  await see(staff.form, 'The member owes ¥59.70 on top of any fine');
  await staff.complete('lost', {}, 'Left on a train');
  await see(panel(staff.page, 'Bill'), '¥60.20');
  await staff.button('Waive what is due').waitFor();
  await staff.shoot('loan-lost');
}

test('the grid follows a pickup, and a manager looks after cells and loans', async (t) => {
  const shift = await startShift(t, 'admin', 'manager', 'en');
  await watchPickup(shift);
  await mendCell(shift);
  await findMissingBook(shift);
  await ruleLoss(shift);
  shift.staff.expectRefusals();
  await shift.server.run('check');
});

test('an owner settles a return and a dispute, reviews books and reads the figures', async (t) => {
  const shift = await startShift(t, 'admin', 'owner', 'zh');
  const { staff } = shift;
  const { page } = staff;
  await settleAbnormalReturn(shift);
  await reviewSharedBooks(shift);
  await upholdDispute(shift);

  await follow(page, '查看会员');
  await staff.press('调整信用分');
  await staff.complete('credit', { 方式: '扣分', 分数: '15' }, '多次不关门');
  await see(panel(page, '信用记录'), '多次不关门');
  const [latest, undone] = await cellsOf(panel(page, '信用记录'));
  assert.deepEqual(latest?.slice(2), ['-15', '85']);
  assert.deepEqual(undone?.slice(1), ['撤销：逾期 三体 The cabinet was offline', '+4', '100']);
  await staff.shoot('member-credit');

  await goTo(page, '经营概况');
  await see(field(page, '借出'), /^2$/);
  await see(field(page, '归还'), '50% 按时');
  assert.deepEqual((await cellsOf(panel(page, '借得最多的书'))).map(([title]) => title).sort(), ['三体', '红楼梦']);
  assert.equal(await field(page, '使用率').count(), 0);
  await staff.shoot('lending-dashboard');

  await goTo(page, '今日概览');
  await see(page.getByRole('row', { name: /东门书柜/ }), '书太少');
  await staff.shoot('overview');
  staff.expectRefusals();
  await shift.server.run('check');
});

test('a return that only a door vouched for is contested, and alerts read well', async (t) => {
  const { server, staff, west, titles, member, borrow, asMember, ownerToken } = await startShift(
    t,
    'admin',
    'manager',
    'en',
  );
  const { page } = staff;
  const first = await borrow(member, 0);
  await asMember('POST', `/orders/${first.id}/return`, { cabinet_id: west.id });
  await west.shut(2, { occupied: true });
  const headers = { Authorization: `Bearer ${member}` };
  const upload = await page.request.post('/api/v1/uploads', { headers, data: await page.screenshot({ type: 'jpeg' }) });
  await asMember('POST', `/orders/${first.id}/return-photo`, { photo: ((await upload.json()) as { id: string }).id });

  const token = await signInMember(server, OTHER_PHONE);
  const post = <T>(path: string, body: object) => server.call<T>('POST', path, { token, body });
  for (const [index, problem] of [
    [0, 'empty'],
    [2, 'damaged'],
  ] as const) {
    const loan = await post<Loan>('/loans', { title_id: titles[index]?.id, cabinet_id: west.id });
    await post(`/orders/${loan.id}/open`, {});
    await west.shut(Number(loan.cell), { occupied: false });
    await post(`/orders/${loan.id}/contest`, { problem, note: 'Please call me' });
  }
  await west.device.report('door_closed', { channel: 9, at: '1970-01-01T00:00:00Z' });

  await goTo(page, 'Alerts');
  const alert = (name: string) => page.getByRole('article', { name });
  await see(alert('A member reports a problem with a book they collected'), 'The book is damaged · Please call me');
  await see(alert('A cabinet’s time is out'), /1 Jan 1970 08:00/);
  await see(alert('A cell was opened without an unlock'), '西门书柜 · Cell 9');
  await staff.shoot('lending-alerts');
  await follow(alert('A return could not be confirmed'), `Order ${first.number}`);
  await page.getByRole('img', { name: 'Return photo' }).waitFor();
  await staff.shoot('loan-abnormal');
  await staff.press('It is not in the cell');
  await staff.complete('not-found', {}, 'The cell is empty');
  await see(panel(page, 'Journal'), 'The return did not count');

  // With a deposit, there is money to give back when a reservation is called off.
  const rules = await asMember<Schemas['LendingRules']>('GET', '/lending-rules');
  const body = { ...rules, own: { ...rules.own, deposit: 2000 } };
  await server.call('PUT', '/admin/settings/lending', { token: ownerToken, body });
  const reserved = await post<Loan>('/loans', { title_id: titles[1]?.id, cabinet_id: first.cabinet_id });
  const payment = await post<{ id: string }>(`/orders/${reserved.id}/payments`, { provider: 'sandbox' });
  await post(`/sandbox/payments/${payment.id}/succeed`, {});
  await staff.visit(`/orders/${reserved.id}`);
  await staff.press('Cancel the order');
  await staff.complete('cancel-loan', {}, 'The member asked');
  await see(panel(page, 'Payments and refunds'), '-¥20.00');
  staff.expectRefusals();
  await server.run('check');
});
