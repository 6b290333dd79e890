import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from './support/eventually';
import { see, tap } from './support/guest';
import { visitLibrary } from './support/reader';
import { at, OTHER_PHONE, SHOP_PHONE, signInMember } from './support/teaHouse';

test('a tablet takes codes, locks after wrong ones, and clears itself for the next person', async (t) => {
  const { server, page, east, words, admin, reserve, moveClock, shoot } = await visitLibrary(t, 'zh');
  const token = await signInMember(server, OTHER_PHONE);
  const codeFor = async (index: number) => (await reserve(token, index)).pickup_code ?? '';
  const [first, second] = [await codeFor(0), await codeFor(1)];
  const wrong = ['000000', '111111', '222222'].find((code) => code !== first && code !== second) ?? '';
  const makeKey = async () => (await admin<{ key: string }>('POST', `cabinets/${east.id}/keypad-key`)).key;
  await page.clock.install();
  await page.setViewportSize({ width: 1024, height: 768 });

  await page.goto('/keypad');
  await see(page, '这个键盘还没有设置');
  await page.goto(`/keypad#${await makeKey()}`);
  await see(page, '东门书柜');
  assert.equal(page.url(), `${server.url}/keypad`);
  await page.reload();
  await see(page, '请输入取书码');
  assert.equal(await page.getByRole('link').count(), 0);

  for (const digit of first.slice(0, 4)) await tap(page, digit);
  await shoot('keypad');
  await tap(page, '删除');
  for (const digit of first.slice(3)) await tap(page, digit);
  await see(page, words.isOpen(1));
  await page.getByRole('img', { name: words.cell(1) }).waitFor();
  await shoot('keypad-open');
  await east.shut(1, { occupied: false });
  await page.clock.fastForward(21_000);
  await see(page, '请输入取书码');

  await page.setViewportSize({ width: 768, height: 1024 });
  await tap(page, 'English');
  for (const left of ['4 tries', '3 tries', '2 tries', '1 try']) {
    await page.keyboard.type(wrong);
    await see(page, `Wrong code. ${left} left.`);
  }
  await shoot('keypad-wrong');
  await page.keyboard.type(wrong);
  await see(page, 'Too many wrong codes');
  await page.reload();
  await see(page, '10:00');
  await shoot('keypad-locked');
  await moveClock(at('09:10'));
  await page.clock.fastForward(5000);
  await see(page, 'Enter your pickup code');

  east.device.answers = false;
  await page.keyboard.type(second);
  await see(page, 'Opening cell 2');
  await eventually(() => assert.deepEqual(east.device.actionsOn(2), ['open']));
  await server.moveClock(at('09:20'));
  await see(page, 'Sorry, cell 2 did not open');
  await see(page, SHOP_PHONE);
  await shoot('keypad-failed');
  await tap(page, 'Back');
  await see(page, 'This cabinet is offline');

  await page.context().setOffline(true);
  await page.clock.fastForward(5000);
  await see(page, 'No connection');
  await page.context().setOffline(false);
  await makeKey();
  await page.clock.fastForward(5000);
  await see(page, 'This keypad cannot be used');
  await server.run('check');
});
