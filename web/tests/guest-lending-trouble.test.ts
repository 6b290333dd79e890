// What a guest is told when a cabinet, or they themselves, do something else than planned.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from './support/eventually';
import { see, tap } from './support/guest';
import { tagOf } from './support/library';
import { visitLibrary } from './support/reader';
import { at, SHOP_PHONE } from './support/teaHouse';

test('a cell that does not open, or closes on its book, leaves a way on', async (t) => {
  const { server, page, east, words, reserve, signIn, moveClock, shoot } = await visitLibrary(t, 'zh');
  await page.goto(`/orders/${(await reserve(await signIn(), 0)).id}`);
  east.device.answers = false;
  await tap(page, words.openCell);
  await see(page, '正在打开 1 号格口');
  await eventually(() => assert.deepEqual(east.device.actionsOn(1), ['open']));
  await shoot('opening');
  await server.moveClock(at('09:01'));
  await see(page, words.notOpened);
  await page.getByRole('link', { name: `${words.call} ${SHOP_PHONE}` }).waitFor();
  await shoot('unlock-failed');

  east.device.answers = true;
  await tap(page, words.tryAgain);
  await see(page, words.isOpen(1));
  await east.shut(1, { occupied: true, tag: tagOf(0) });
  await see(page, '书还在里面');
  await shoot('still-inside');

  await tap(page, '再开一次');
  await see(page, words.isOpen(1));
  await moveClock(at('09:31'));
  await see(page, '保留时间已过，但格口打开过');
  await see(page, '待书柜确认');
  await shoot('unreported');
  await east.shut(1, { occupied: false });
  await see(page, words.dueBack);
  await server.run('check');
});

test('a reservation expires, is called off, or finds its cell empty', async (t) => {
  const library = await visitLibrary(t, 'en');
  const { server, page, west, words, admin, borrow, reserve, signIn, moveClock, returnAt, shoot } = library;
  const token = await signIn();
  await page.goto(`/orders/${(await reserve(token, 0)).id}`);
  await see(page, words.cell(1));
  await moveClock(at('09:31'));
  await see(page, 'This reservation expired');
  await see(page, 'counts against your credit');

  const reserved = await reserve(token, 0);
  await page.goto(`/orders/${reserved.id}`);
  await see(page, words.cell(1));
  await admin('POST', `copies/${reserved.copy_id}/remove`, { reason: 'Water damage' });
  await see(page, 'Sorry, the shop called this off');
  await shoot('called-off');

  const returned = await borrow(token, 1);
  await page.goto(`/orders/${returned.id}`);
  await returnAt(/西门书柜/);
  await west.shut(2, { occupied: true });
  await see(page, words.returned);
  await page.goto(`/orders/${(await reserve(token, 1, west)).id}`);
  await tap(page, words.openCell);
  await west.shut(2, { occupied: false });
  await see(page, words.dueBack);
  await tap(page, 'Problem at pickup');
  await tap(page, 'The cell was empty');
  await shoot('contest');
  await tap(page, 'Tell the shop');
  await see(page, 'It costs you no money and no credit');
  await page.goto(`/orders/${returned.id}`);
  await see(page, 'The shop has to check this return');
  await shoot('abnormal');
  await server.run('check');
});

test('a full cabinet names another and gives more time, and a cell closed empty does not count', async (t) => {
  const { server, page, east, west, words, admin, titleId, borrow, signIn, shoot } = await visitLibrary(t, 'zh');
  for (let cell = 2; cell <= 12; cell++)
    await admin('POST', 'copies', { title_id: titleId(2), cabinet_id: west.id, cell });
  await page.goto(`/orders/${(await borrow(await signIn(), 0)).id}`);
  await tap(page, words.giveBack);
  await see(page, '已放满');
  await shoot('return-choose');
  await tap(page, /西门书柜/);
  await tap(page, words.openAnyCell);
  await see(page, '这个书柜已经放满了');
  await see(page, /应还时间已延到 11月11日.* 09:00/);
  await shoot('cabinet-full');

  await tap(page, /东门书柜/);
  await tap(page, words.openAnyCell);
  await see(page, words.isOpen(1));
  await east.shut(1, { occupied: false });
  await see(page, '上次还书没有成功');
  await shoot('closed-empty');
  await server.run('check');
});
