// A cleaner on a phone, and the manager who checks the work at a desk.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cellsOf, follow, pickFile, signIn } from './adminSupport';
import { openPage } from './support/browser';
import { eventually } from './support/eventually';
import { at, CHANNEL, openTeaHouse, OTHER_PHONE, seePower, signInMember } from './support/teaHouse';
import { hire, NAMES, worker } from './workSupport';

test('a cleaner works a task, does it again when it is rejected, and is paid once', async (t) => {
  const house = await openTeaHouse(t, 'zh');
  const { server, device, page } = house;
  await house.setHouseRules({ cleaning_pay: 1200 });
  const cleaner = worker(page, 'work', 'zh');
  const manager = worker(await openPage(t, server, { screen: 'desk', language: 'en' }), 'admin', 'en');

  const account = await hire(house, 'cleaner');
  await cleaner.visit('');
  await signIn(page, { ...account, password: 'not the password' });
  await page.getByRole('alert').waitFor();
  await cleaner.shoot('sign-in');
  cleaner.expectRefusals('401 /api/v1/auth/staff-tokens');
  await signIn(page, account);
  await cleaner.see('都打扫干净了|Everything is clean');

  const token = await signInMember(server, OTHER_PHONE);
  const visit = await house.book(token, at('09:00'), at('10:00'));
  await house.book(token, at('14:00'), at('16:00'));
  await server.call('POST', `/orders/${visit}/open`, { token, body: {} });
  await seePower(device, 'power_on');
  await server.call('POST', `/orders/${visit}/finish`, { token });
  await seePower(device, 'power_off');
  await cleaner.see('下一位顾客 今天 14:00 到|The next guest comes at 14:00 today');
  await cleaner.shoot('tasks');

  async function clean(note: string): Promise<void> {
    const openings = device.actionsOn(CHANNEL.door).length;
    await cleaner.press('接单|Take this task');
    await cleaner.press('开大门|Open the street door');
    await cleaner.see('门已打开|The door opened');
    await cleaner.shoot('task-taken');
    await cleaner.press('开房门，开始打扫|Open and start');
    await seePower(device, 'power_on');
    await eventually(() => assert.equal(device.actionsOn(CHANNEL.door).length, openings + 1));

    assert.ok(await cleaner.button('打扫完了|Finish').isDisabled());
    await pickFile(page, 'room.jpg', await page.screenshot({ type: 'jpeg', scale: 'css' }));
    await page.getByRole('img', { name: cleaner.say('照片 1|Photo 1') }).waitFor();
    await page.getByRole('textbox').fill(note);
    await cleaner.shoot('task-working');
    await cleaner.press('打扫完了|Finish');
    await cleaner.see('都打扫干净了|Everything is clean');
    await seePower(device, 'power_off');
  }

  await clean('捡到一把伞');
  await manager.signIn(await hire(house, 'manager'));
  await manager.visit('/cleaning?view=submitted');
  await manager.see('捡到一把伞');
  const photo = manager.page.getByRole('img', { name: '听雨轩' });
  await eventually(async () => assert.ok(await photo.evaluate((image: HTMLImageElement) => image.naturalWidth)));
  await manager.shoot('review');
  await manager.press('不通过|Reject');
  await manager.complete('reject-task', {}, '茶盘还是湿的');

  await cleaner.see('茶盘还是湿的');
  await cleaner.shoot('task-again');
  await clean('擦干了');
  await manager.see('擦干了');
  await manager.press('通过|Accept');
  await manager.see('没有待验收的任务|Nothing to review');
  await manager.visit('/cleaning?view=pay');
  assert.deepEqual(await cellsOf(manager.page), [[NAMES.cleaner, '1', '0', '1', '¥12.00']]);
  await manager.shoot('pay');

  await cleaner.press('全部|All');
  await cleaner.see('未通过|Rejected');
  await cleaner.shoot('tasks-all');
  await follow(page, cleaner.say('工钱|Pay'));
  await page.getByText('¥12.00', { exact: true }).waitFor();
  await cleaner.shoot('pay');
  assert.deepEqual(device.actionsOn(CHANNEL.streetDoor), ['open', 'open']);
  cleaner.expectRefusals();
  manager.expectRefusals();
});
