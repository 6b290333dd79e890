// What staff do about loans, told once for the console and the phone app.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../src/shared/api';
import type { Loan } from '../src/shared/orders';
import { follow, press, see } from './adminSupport';
import { openPage, type Language } from './support/browser';
import { openLibrary, tagOf, type Library } from './support/library';
import { at, GUEST_PHONE, signInMember } from './support/teaHouse';
import { NAMES, worker, type App, type Worker } from './workSupport';

export interface Shift extends Library {
  staff: Worker;
  /** A member's token. */
  member: string;
  /** Calls the API as that member. */
  asMember<T>(method: string, path: string, body?: object): Promise<T>;
}

/** The library, a member, and someone of the staff who is signed in. */
export async function startShift(
  t: TestContext,
  app: App,
  role: Schemas['StaffRole'],
  language: Language,
): Promise<Shift> {
  const library = await openLibrary(t);
  const { server, ownerToken } = library;
  const account = { username: role, password: 'osmanthus in autumn' };
  await server.call('POST', '/admin/staff', { token: ownerToken, body: { ...account, name: NAMES[role], role } });
  const staff = worker(
    await openPage(t, server, { screen: app === 'admin' ? 'desk' : 'phone', language }),
    app,
    language,
  );
  await staff.signIn(account);
  const member = await signInMember(server, GUEST_PHONE);
  return {
    ...library,
    staff,
    member,
    asMember: (method, path, body) => server.call(method, path, { token: member, body }),
  };
}

/** A cell of the grid, by its number and then what it says, as in `cell(staff, 1, '有书|Stocked', '三体')`. */
export function cell(staff: Worker, number: number, ...words: string[]) {
  const name = [number, ...words.map(staff.say)].join(' ');
  return staff.page.getByRole('button', { name, exact: true });
}

/** Presses a button whose form asks for nothing more, and confirms it. */
export async function confirm(staff: Worker, button: string): Promise<void> {
  await staff.press(button);
  await staff.submit();
  await staff.form.waitFor({ state: 'hidden' });
}

/** The cabinet misreads the tag of a book that comes back. */
export async function settleAbnormalReturn({ staff, east, member, borrow, asMember }: Shift): Promise<void> {
  const { id } = await borrow(member, 0);
  const number = Number((await asMember<Loan>('POST', `/orders/${id}/return`, { cabinet_id: east.id })).cell);
  await east.shut(number, { occupied: true, tag: 'SMUDGED' });

  await staff.visit('/alerts');
  await staff.see('有一次还书没能确认|A return could not be confirmed');
  await staff.shoot('lending-alerts');
  await follow(staff.page, staff.say('还书异常|Abnormal returns'));
  await staff.see('看这本书在不在里面|see whether the book is in it');
  await staff.shoot('abnormal-returns');
  await confirm(staff, '打开格口|Open the cell');
  await east.shut(number, { occupied: true, tag: tagOf(0) });
  await staff.press('书在格口里|It is in the cell');
  await staff.complete('found', {}, 'The tag was bent');
  await staff.see('没有异常的还书|No abnormal returns');

  await staff.visit(`/orders/${id}`);
  await staff.see('店员核实|Staff looked into it');
  await staff.see('已结清|Settled');
  await staff.visit(`/cabinets/${east.id}`);
  await cell(staff, number, '有书|Stocked', '红楼梦').waitFor();
}

/** A book comes back two days late, and its member objects to the fine. Ends on the loan's page. */
export async function upholdDispute({ server, staff, east, member, borrow, asMember }: Shift): Promise<void> {
  const { id } = await borrow(member, 1);
  await server.moveClock(at('14:00', '11'));
  await east.device.report('heartbeat');
  const number = Number((await asMember<Loan>('POST', `/orders/${id}/return`, { cabinet_id: east.id })).cell);
  await east.shut(number, { occupied: true, tag: tagOf(1) });
  await asMember('POST', `/orders/${id}/dispute`, { reason: '书柜前两天一直打不开' });

  await staff.visit('/loans/disputes');
  await staff.see('书柜前两天一直打不开');
  await staff.see('申诉时的账单 ¥1.00|The bill was then ¥1.00');
  await staff.shoot('disputes');
  await follow(staff.page, staff.say('查看订单和书柜消息|See the loan and the cabinet’s messages'));
  const messages = staff.page.getByRole('region', { name: staff.say('书柜的消息|The cabinet’s messages') });
  const closing = messages.getByRole('listitem').last();
  await see(closing, staff.say('门关了 · 里面有书 · 标签 TAG-2|The door closed · a book inside · tag TAG-2'));
  await see(closing, staff.say('书柜时间 今天 14:00|Cabinet’s time Today 14:00'));
  await see(closing, staff.say('收到时间 今天 14:00|Arrived Today 14:00'));
  assert.doesNotMatch(await staff.page.locator('main').innerText(), /[{}]|订单有更新|The order was updated/);
  await closing.getByText(staff.say('原始消息|Raw message')).click();
  await see(closing, '"door_closed"');
  await staff.shoot('dispute');

  await staff.press('支持申诉|Uphold');
  await staff.complete('uphold', {}, 'The cabinet was offline');
  await staff.see('申诉成立，费用和信用分退回|Upheld, so money and credit go back');
  assert.equal((await asMember<Loan>('GET', `/orders/${id}`)).due, 0);
}

/** A member shares two books, of which staff accept one. */
export async function reviewSharedBooks({ staff, west, asMember }: Shift): Promise<void> {
  for (const title of ['小王子', '过期杂志']) {
    const copy = await asMember<Schemas['BookCopy']>('POST', '/shared-copies', { cabinet_id: west.id, title });
    await west.shut(Number(copy.cell), { occupied: true });
  }
  await staff.visit('/titles/shared');
  const book = (name: string) => staff.page.getByRole('article', { name });
  await see(book('小王子'), staff.say('西门书柜 · 2 号格口|西门书柜 · Cell 2'));
  await staff.shoot('shared-books');
  await press(book('过期杂志'), staff.say('不通过|Reject'));
  await staff.complete('reject-book', {}, 'We lend no magazines');
  await book('过期杂志').waitFor({ state: 'detached' });
  await confirm(staff, '通过审核|Approve');
  await staff.see('没有待审核的图书|No books to review');

  await staff.visit(`/cabinets/${west.id}`);
  await cell(staff, 2, '有书|Stocked', '小王子').waitFor();
  await cell(staff, 3, '未通过审核|Not accepted', '过期杂志').waitFor();
}
