// A member's own books.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import type { Loan } from '../src/shared/orders';
import { eventually } from './support/eventually';
import { follow, see, tap } from './support/guest';
import { visitLibrary } from './support/reader';
import { OTHER_PHONE, signInMember } from './support/teaHouse';

test('a shared book is put in, approved, lost and paid for, and then found and taken back', async (t) => {
  const { server, page, east, words, admin, signIn, shoot } = await visitLibrary(t, 'zh');
  const [owner, reader] = [await signIn(), await signInMember(server, OTHER_PHONE)];
  const asReader = <T>(path: string, body = {}) => server.call<T>('POST', path, { body, token: reader });

  await page.goto(`/cabinets/${east.id}`);
  await follow(page, '共享我的书');
  await page.getByLabel('ISBN').fill('978-7-02-002475-9');
  await see(page, '书目里还没有这本书');
  await page.getByLabel('书名').fill('围城');
  await page.getByLabel('作者').fill('钱锺书');
  await shoot('share');
  await tap(page, words.openAnyCell);
  await see(page, words.isOpen(3));
  await shoot('share-cell');
  await east.shut(3, { occupied: true, tag: 'OWN-1' });
  await see(page, '等待审核');
  const copyUrl = page.url();
  const [copy] = (await server.call<Schemas['Page_BookCopy']>('GET', '/shared-copies', { token: owner })).items;
  await admin('POST', `copies/${copy?.id}/approve`, {});
  await see(page, '已上架');

  const loan = await asReader<Loan>('/loans', { title_id: copy?.title_id, cabinet_id: east.id });
  await asReader(`/orders/${loan.id}/open`);
  await east.shut(3, { occupied: false });
  await see(page, '有人正在读您的书');
  await tap(page, '收回这本书');
  await tap(page, '确认收回');
  await see(page, '等待归还');
  await asReader(`/orders/${loan.id}/declare`, { loss: 'lost' });
  const payment = await asReader<{ id: string }>(`/orders/${loan.id}/payments`, { provider: 'sandbox' });
  await asReader(`/sandbox/payments/${payment.id}/succeed`);
  await page.goto('/wallet');
  await see(page, '共享图书的赔偿金');
  await see(page, '+¥50.00');
  await page.goto(copyUrl);
  await see(page, '赔偿金 ¥50 已转入您的余额');
  await shoot('shared-lost');

  const { cell } = await asReader<Loan>(`/orders/${loan.id}/return`, { cabinet_id: east.id });
  await east.shut(Number(cell), { occupied: true, tag: 'OWN-1' });
  await see(page, '等您取回');
  await tap(page, words.openCell);
  await see(page, words.isOpen(Number(cell)));
  await east.shut(Number(cell), { occupied: false });
  await see(page, '已取出');
  await server.run('check');
});

test('a scanned book is known by its ISBN, and its owner reads why it was declined', async (t) => {
  const { server, page, west, words, admin, signIn, showCamera, shoot } = await visitLibrary(t, 'en');
  await signIn();
  await showCamera({ ean_13: '9787536692930', qr_code: `${server.url}/cabinets/${west.id}` });

  await page.goto('/shared');
  await see(page, 'You have not shared a book yet');
  await tap(page, 'Share a book');
  await see(page, '西门书柜');
  await page.getByLabel('ISBN').fill('9787536692931');
  await see(page, 'A digit of this ISBN is wrong');
  await shoot('share-anywhere', true);
  await page.getByRole('button', { name: 'Scan' }).last().click();
  await see(page, 'make sure that you are standing at this cabinet');
  await tap(page, 'Scan');
  await eventually(async () => assert.equal(await page.getByLabel('Title').inputValue(), '三体'));
  await tap(page, words.openAnyCell);
  await west.shut(2, { occupied: true });
  await see(page, 'In review');

  await admin('POST', `copies/${page.url().split('/').at(-1)}/reject`, { reason: 'Some pages are missing' });
  await see(page, 'Some pages are missing');
  await page.getByRole('button', { name: words.openCell }).waitFor();
  await shoot('shared-rejected');
  await follow(page, 'Back');
  await see(page, 'Share a book');
  await see(page, 'Not accepted');
  await server.run('check');
});
