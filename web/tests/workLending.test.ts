// A manager at the cabinets, with nothing but a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Loan } from '../src/shared/orders';
import { field, panel, press, see } from './adminSupport';
import { tagOf } from './support/library';
import { visitLibrary } from './support/reader';
import {
  cell,
  confirm,
  reviewSharedBooks,
  settleAbnormalReturn,
  startShift,
  upholdDispute,
  type Shift,
} from './workLendingDay';
import { worker } from './workSupport';

const openCabinet = ({ staff }: Shift, name: string) => staff.page.getByRole('link', { name }).click();

/** A second copy of a known title, and then a title that is new. */
async function stockBooks(shift: Shift): Promise<void> {
  const { staff, east } = shift;
  await staff.see('书太少');
  await staff.shoot('cabinets');
  await openCabinet(shift, '东门书柜');
  await staff.press('上架图书');
  await staff.fill({ 'ISBN 或书名': '9787506365437', 标签: 'TAG-4' });
  await see(field(staff.form, '是哪本书'), '活着 · 余华');
  await staff.shoot('stock-form', false);
  await staff.submit();
  await see(staff.form, '3 号格口已打开，请放入《活着》并关好门。');
  await staff.shoot('stock-next', false);
  await east.shut(3, { occupied: true, tag: 'TAG-4' });

  await staff.fill({ 'ISBN 或书名': '边城', 作者: '沈从文', 标签: 'TAG-5' });
  await staff.submit();
  await see(staff.form, '4 号格口已打开，请放入《边城》');
  await east.shut(4, { occupied: true, tag: 'TAG-5' });
  await press(staff.form, '关闭');
  await cell(staff, 4, '有书', '边城').waitFor();
  await staff.shoot('cabinet');
}

/** The copy stays the same one, tag and all. */
async function moveBook({ staff, east, west }: Shift): Promise<void> {
  await cell(staff, 4, '有书', '边城').click();
  await staff.see('TAG-5');
  await staff.shoot('cell');
  await confirm(staff, '下架图书');
  await east.shut(4, { occupied: false });
  await staff.press('暂停使用');
  await staff.complete('out-of-service', { 停多久: '长期停用' }, '门锁坏了');
  await staff.button('恢复使用').waitFor();

  await staff.visit(`/cabinets/${west.id}`);
  await staff.press('上架图书');
  await staff.fill({ 'ISBN 或书名': '边城', 是哪一册: '已下架 · 标签 TAG-5' });
  await staff.submit();
  await see(staff.form, '2 号格口已打开');
  await west.shut(2, { occupied: true });
}

/** The book of cell 1 is in cell 5, and a member takes the one in cell 2 while the walk goes on. */
async function takeStock({ staff, east, member, borrow }: Shift): Promise<void> {
  const answer = (number: number, button: string) => press(panel(staff.page, `${number} 号格口`), button);
  await staff.visit(`/cabinets/${east.id}`);
  await cell(staff, 4, '已停用').waitFor();
  await staff.page.getByRole('link', { name: '盘点' }).click();
  await answer(1, '打开这个格口');
  await staff.see('看完请关好门');
  await staff.shoot('stocktake');
  await east.shut(1, { occupied: false });
  await answer(1, '是空的');
  for (const number of [2, 3, 4]) await answer(number, '和记录一致');
  await answer(5, '是另一本书');
  await staff.fill({ 'ISBN 或书名': '红楼梦', 是哪一册: `东门书柜 · 1 号格口 · 标签 ${tagOf(0)}` });
  await staff.submit();
  await cell(staff, 5, '不一致', '红楼梦').waitFor();

  await borrow(member, 1);
  await staff.page.reload();
  await see(panel(staff.page, '2 号格口'), '记录里是空的');
  for (const number of [2, 6, 7, 8, 9, 10, 11, 12]) await answer(number, '和记录一致');
  await staff.see('有 2 格和记录不一致');
  await staff.shoot('stocktake-done');
  await staff.press('保存盘点结果');
  await staff.see('上次盘点：今天 09:00');
  await cell(staff, 1, '空闲').waitFor();
  await cell(staff, 5, '有书', '红楼梦').waitFor();
  await staff.visit('/titles/missing');
  await staff.see('没有下落不明的书');
}

test('a manager stocks, moves and counts books from a phone', async (t) => {
  const shift = await startShift(t, 'work', 'manager', 'zh');
  await stockBooks(shift);
  await moveBook(shift);
  await takeStock(shift);
  const { items } = await shift.asMember<{ items: Loan[] }>('GET', '/orders');
  assert.deepEqual(
    items.map(({ state }) => state),
    ['borrowed'],
    'The stocktake undid a pickup.',
  );
  shift.staff.expectRefusals();
  await shift.server.run('check');
});

test('a manager settles a return and a dispute, and reviews books, from a phone', async (t) => {
  const shift = await startShift(t, 'work', 'manager', 'en');
  await settleAbnormalReturn(shift);
  await reviewSharedBooks(shift);
  await upholdDispute(shift);
  shift.staff.expectRefusals();
  await shift.server.run('check');
});

test('the camera reads the ISBN of a book to stock', async (t) => {
  const { server, page, admin, showCamera, west } = await visitLibrary(t, 'en');
  const account = { username: 'manager', password: 'osmanthus in autumn' };
  await admin('POST', 'staff', { ...account, name: 'Zhou Min', role: 'manager' });
  await showCamera({ ean_13: '9787536692930' });
  const staff = worker(page, 'work', 'en');
  await staff.signIn(account);
  await staff.visit(`/cabinets/${west.id}/cells/7`);
  await staff.press('Stock a book');
  await staff.press('Scan the bar code');
  await see(field(staff.form, 'Which book'), '三体 · 刘慈欣');
  await staff.shoot('stock-scanned', false);
  await staff.submit();
  await see(staff.form, 'Cell 7 is open. Put “三体” in');
  await server.run('check');
});
