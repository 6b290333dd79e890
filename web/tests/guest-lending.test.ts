// Finding a book, borrowing it and bringing it back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import { LANGUAGES } from './support/browser';
import { eventually } from './support/eventually';
import { follow, see, seeAmounts, seeGone, tap } from './support/guest';
import { tagOf } from './support/library';
import { visitLibrary } from './support/reader';
import { at, GUEST_PHONE, OTHER_PHONE, signInMember } from './support/teaHouse';

for (const language of LANGUAGES) {
  test(`a late return at another cabinet is paid for, disputed, and given back (${language})`, async (t) => {
    const { server, page, east, west, words, say, admin, moveClock, shoot } = await visitLibrary(t, language);
    const seeCredit = (credit: string) =>
      eventually(async () => assert.equal(await page.getByLabel(say('信用分', 'Your credit')).innerText(), credit));

    await page.goto('/');
    await see(page, say('借本书，随借随还', 'Borrow a book'));
    await page.getByRole('link', { name: '三体' }).waitFor();
    await shoot('home');
    await follow(page, '三体');
    await see(page, say('7 天', '7 days'));
    await see(page, '¥0.50');
    await shoot('book');
    await tap(page, words.reserve);
    await page.getByRole('textbox', { name: words.phone }).fill(GUEST_PHONE);
    await tap(page, words.sendCode);
    await tap(page, words.fillCode);
    await tap(page, words.signIn);

    await page.getByRole('img', { name: words.cell(2) }).waitFor();
    assert.match(await page.getByLabel(say('取书码', 'Pickup code')).innerText(), /^\d{6}$/);
    await see(page, '30:00');
    await shoot('reserved');
    const loanUrl = page.url();
    await tap(page, words.openCell);
    await see(page, words.isOpen(2));
    await shoot('cell-open');
    await east.shut(2, { occupied: false });
    await see(page, say('还剩 7 天', '7 days left'));
    await shoot('borrowed');

    await follow(page, say('返回', 'Back'));
    await see(page, say('借阅中', 'On loan'));
    await moveClock(at('10:00', '09'));
    await see(page, say('《三体》快到期了', '“三体” is due soon'));
    await moveClock(at('13:00', '11'));
    await see(page, say('《三体》已逾期', '“三体” is overdue'));
    await shoot('reminder');
    await follow(page, say('查看', 'View'));
    await see(page, say('目前的逾期费', 'Fine so far'));
    await seeAmounts(page, say('费用明细', 'Bill'), { [words.fine]: '¥1.00', [words.total]: '¥1.00' });
    await shoot('overdue');

    await page.goto(`/cabinets/${west.id}`);
    await see(page, '活着');
    await see(page, say('逾期费已有 ¥1', '¥1 in fines so far'));
    await shoot('cabinet');
    await tap(page, say('还到这里', 'Return here'));
    await shoot('return-confirm');
    await tap(page, words.openAnyCell);
    await see(page, words.isOpen(2));
    await shoot('returning');
    const chooser = page.waitForEvent('filechooser');
    await tap(page, say('添加照片', 'Add photo'));
    await (await chooser).setFiles({ name: 'cell.png', mimeType: 'image/png', buffer: await page.screenshot() });
    await see(page, say('照片已保存', 'Photo saved'));
    await west.shut(2, { occupied: true });

    await see(page, say('书已归还，还需支付 ¥1', 'Returned, with ¥1 to pay'));
    await page.getByRole('button', { name: words.pay('¥1') }).waitFor();
    await shoot('owing', true);
    await tap(page, words.pay('¥1'));
    await see(page, words.returned);
    await page.goto('/credit');
    await seeCredit('96');

    await page.goto(loanUrl);
    await tap(page, say('申诉', 'Dispute'));
    assert.equal(await page.getByRole('button', { name: say('申请退款', 'Ask for a refund') }).count(), 0);
    await page.getByRole('textbox').fill('那两天东门在修路');
    await shoot('dispute');
    await tap(page, say('提交申诉', 'Send dispute'));
    await see(page, say('申诉已提交', 'The shop is looking at your dispute'));
    const { items } = await admin<Schemas['Page_StaffLoanDispute']>('GET', 'loan-disputes');
    await admin('POST', `loan-disputes/${items[0]?.id}/approve`, { reason: '情况属实，抱歉' });
    await see(page, '情况属实，抱歉');
    await seeAmounts(page, words.receipt, { [words.total]: '¥0.00', [words.paid]: '¥1.00', [words.refunded]: '¥1.00' });
    await shoot('upheld', true);

    await page.goto('/me');
    await see(page, say('我共享的书', 'Books you share'));
    await shoot('account');
    await follow(page, say('信用分', 'Credit'));
    await seeCredit('100');
    await see(page, say('撤销：逾期', 'Undone: Overdue'));
    await shoot('credit', true);
    await server.run('check');
  });
}

test('books are found by title, author, ISBN or bar code, and cabinets by distance or QR code', async (t) => {
  const { server, page, west, shopId, admin, showCamera, shoot } = await visitLibrary(t, 'zh');
  const seeTitles = (...titles: string[]) =>
    eventually(async () => assert.deepEqual(await page.locator('main li h3').allInnerTexts(), titles));
  await showCamera({ ean_13: '9787506365437', qr_code: `${server.url}/cabinets/${west.id}` });
  await admin('POST', 'titles', { title: 'The Remains of the Day', author: 'Kazuo Ishiguro' });

  await page.goto('/');
  await follow(page, '找书');
  await see(page, '暂无馆藏');
  await shoot('books');
  for (const [typed, found] of [
    ['红楼', '红楼梦'],
    ['刘慈欣', '三体'],
    ['7-02-000220-x', '红楼梦'],
    ['remains', 'The Remains of the Day'],
  ] as const) {
    await page.getByRole('searchbox').fill(typed);
    await seeTitles(found);
  }
  await tap(page, '现在可借');
  await see(page, '没有现在可借的书');
  await tap(page, '查看全部');
  await page.getByRole('searchbox').fill('西游记');
  await see(page, '没有找到这本书');
  await tap(page, '扫码');
  await seeTitles('活着');
  await follow(page, '活着');
  await see(page, '西门书柜');
  await follow(page, '返回');
  await seeTitles('活着');

  await page.goto('/cabinets');
  await see(page, '10 个空格口');
  await page.context().setGeolocation({ latitude: 30.28, longitude: 120.129 });
  await page.context().grantPermissions(['geolocation']);
  await tap(page, '按距离排序');
  await see(page, /\d+\s?米/);
  assert.deepEqual(await page.locator('main a strong').allInnerTexts(), ['西门书柜', '东门书柜']);
  await shoot('cabinets');
  await tap(page, '扫码');
  await see(page, '登录后取书或还书');
  await seeTitles('活着');
  await server.moveClock(at('10:00'));
  await page.reload();
  await see(page, '这个书柜暂时离线');
  await seeTitles('活着');
  await shoot('cabinet-offline');

  await page.goto(`/shops/${shopId}`);
  await see(page, '东门书柜');
  assert.doesNotMatch(await page.locator('main').innerText(), /暂未开放预订/);

  const plan = await admin<{ id: string }>('POST', 'rate-plans', { name: '自习', hourly: 600 });
  await admin('POST', 'spaces', { shop_id: shopId, rate_plan_id: plan.id, name: '靠窗座', kind: 'study', capacity: 1 });
  await page.goto('/');
  await see(page, '找附近的空位');
  await see(page, '附近的书柜');
  await shoot('home-both');
  await server.run('check');
});

test('a guest queues for a book that is out, and is told when it is theirs', async (t) => {
  const { server, page, east, words, titleId, borrow, signIn, shoot } = await visitLibrary(t, 'en');
  const [reader, ahead] = [await signInMember(server, OTHER_PHONE), await signInMember(server, '13700137000')];
  const loan = await borrow(reader, 0);
  const place = await server.call<{ id: string }>('POST', '/queue-places', {
    body: { title_id: titleId(0) },
    token: ahead,
  });
  await signIn();

  await page.goto(`/books/${titleId(0)}`);
  await see(page, '1 person is waiting');
  await shoot('book-out');
  await tap(page, 'Join the queue');
  await see(page, 'You are number 2 in the queue');
  await tap(page, 'Leave the queue');
  await tap(page, 'Join the queue');
  await see(page, 'You are number 2 in the queue');
  await server.call('DELETE', `/queue-places/${place.id}`, { token: ahead });
  await page.goto('/loans');
  await see(page, 'You are next');
  await shoot('loans');

  await server.call('POST', `/orders/${loan.id}/return`, { body: { cabinet_id: east.id }, token: reader });
  await east.shut(1, { occupied: true, tag: tagOf(0) });
  await see(page, 'Your turn: “红楼梦” is being held for you');
  await seeGone(page, 'You are next');
  await follow(page, 'View');
  await see(page, '24:00:00 left');
  await page.goto(`/cabinets/${east.id}`);
  await tap(page, 'Open cell');
  await see(page, words.isOpen(1));
  await east.shut(1, { occupied: false });

  await tap(page, 'Renew');
  await tap(page, 'Keep it 7 more days');
  await see(page, '14 days left');
  await tap(page, 'Renew');
  await see(page, 'This loan cannot be renewed');
  await server.run('check');
});

test('a deposit, a debt, the loan limit and low credit each say what to do', async (t) => {
  const library = await visitLibrary(t, 'en');
  const { server, page, words, admin, titleId, borrow, reserve, signIn, changeRules, shoot } = library;
  const token = await signIn();
  await changeRules((rules) => (rules.most_loans = 1));
  await borrow(token, 1);

  await page.goto(`/books/${titleId(0)}`);
  await tap(page, words.reserve);
  await tap(page, 'See your loans');
  await follow(page, '三体');
  await tap(page, 'Lost or damaged');
  await tap(page, 'It is lost');
  await seeAmounts(page, 'Lost or damaged the book?', { Compensation: '¥23.00', Total: '¥23.00' });
  await see(page, 'Your credit drops by 30 points');
  await shoot('declare');
  await tap(page, 'Confirm and accept the cost');
  await see(page, 'This book counts as lost');
  await shoot('lost');

  await changeRules((rules) => (rules.own.deposit = 2000));
  await page.goto(`/books/${titleId(0)}`);
  await see(page, '¥20 deposit');
  await tap(page, words.reserve);
  await see(page, 'Settle your last loan first');
  await tap(page, words.pay('¥23'));
  await see(page, 'Pay the deposit first');
  await shoot('deposit');
  await tap(page, words.pay('¥20'));
  await see(page, words.cell(1));
  await tap(page, 'Cancel reservation');
  await tap(page, words.confirmCancel);
  await see(page, '¥20 has been refunded');

  const { id } = await server.call<{ id: string }>('GET', '/me', { token });
  await admin('POST', `members/${id}/credit-adjustments`, { change: -20, reason: 'Torn pages' });
  await tap(page, 'Reserve it again');
  await tap(page, words.reserve);
  await tap(page, 'See your credit');
  await see(page, 'You can borrow again once it is back at 60');
  await see(page, 'Torn pages');

  await admin('POST', `members/${id}/credit-adjustments`, { change: 20, reason: 'Our mistake' });
  await page.goto(`/books/${titleId(0)}`);
  await see(page, 'Pick it up at');
  await reserve(await signInMember(server, OTHER_PHONE), 0);
  await tap(page, words.reserve);
  await see(page, 'This cabinet has no copy of that book right now');
  await tap(page, 'OK');
  await see(page, 'Join the queue');
  await server.run('check');
});
