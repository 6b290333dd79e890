import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { LANGUAGES, openPage, screenshot } from './support/browser';
import { see, seeAmounts, seeGone, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { at, CHANNEL, openTeaHouse, seePower } from './support/teaHouse';

type Alerts = Schemas['Page_Alert'];
/** The test's devices send no heartbeats, so they go offline when the clock jumps. */
const gist = ({ items }: Alerts) =>
  items.filter(({ kind }) => kind !== 'device_offline').map(({ kind, note }) => [kind, note]);

async function copied(page: Page): Promise<string> {
  await see(page, /^(已复制|Copied)$/);
  await page.context().grantPermissions(['clipboard-read']);
  return page.evaluate(() => navigator.clipboard.readText());
}

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];

  test(`a friend opens the door by a link, until it is withdrawn or the visit ends (${language})`, async (t) => {
    const { server, page, device, showBooking, shoot } = await openTeaHouse(t, language);
    const friend = await openPage(t, server, { screen: 'phone', language });
    async function sendLink(): Promise<void> {
      await tap(page, say('分享开门', 'Share door'));
      await tap(page, say('生成开门链接', 'Make a link'));
      await tap(page, say('复制链接，发给朋友', 'Copy the link to send it'));
      await friend.goto(await copied(page));
    }

    await showBooking('09:00', '11:00');
    await sendLink();
    await shoot('share');
    await see(friend, '09:00 – 11:00');
    await screenshot(friend, `guest-friend-${language}`);
    await tap(friend, words.open);
    await see(friend, words.opened);
    await seePower(device, 'power_on');
    assert.doesNotMatch(await friend.locator('body').innerText(), /¥/);

    await tap(page, say('收回链接', 'Withdraw the link'));
    await seeGone(page, '/door#');
    await tap(friend, words.openStreet);
    await see(friend, say('这个链接已失效', 'This link no longer works'));
    await screenshot(friend, `guest-friend-withdrawn-${language}`);

    await sendLink();
    await see(friend, '听雨轩');
    await tap(page, say('关闭', 'Close'));
    await tap(page, words.finish);
    await tap(page, words.confirmFinish);
    await see(page, words.finished);
    await tap(friend, words.open);
    await see(friend, say('这次使用已经结束', 'This visit is over'));
    assert.deepEqual([device.actionsOn(CHANNEL.door), device.actionsOn(CHANNEL.streetDoor)], [['open'], []]);
  });

  test(`a guest reports a dirty room and moves, and the power follows (${language})`, async (t) => {
    const { server, page, device, admin, addRoom, showBooking, shoot } = await openTeaHouse(t, language);
    await addRoom('竹影间');
    const other = await addRoom('望山阁');
    await showBooking('09:00', '11:00');
    await tap(page, words.open);
    await seePower(device, 'power_on');
    await tap(page, say('反馈问题', 'Report a problem'));
    await tap(page, say('卫生不好', 'Not clean'));
    await page.getByRole('textbox').fill('<b>茶杯</b>没收');
    await shoot('report');
    await tap(page, say('告诉门店', 'Tell the shop'));
    await see(page, say('09:10 前可以换', 'You can move until 09:10'));
    assert.deepEqual(gist(await admin<Alerts>('GET', 'alerts')), [['room_dirty', '<b>茶杯</b>没收']]);

    await tap(page, /^望山阁/);
    await shoot('move');
    await tap(page, say('换到 望山阁', 'Move to 望山阁'));
    await page.getByRole('heading', { name: '望山阁', exact: true }).waitFor();
    await shoot('moved');
    await seePower(device, 'power_off');
    await tap(page, words.open);
    await see(page, words.opened);
    assert.deepEqual(other.device.actionsOn(CHANNEL.door), ['open']);
    await seePower(other.device, 'power_on');
    await server.run('check');
  });

  test(`Wi-Fi and service are there from when the door can open (${language})`, async (t) => {
    const { server, page, admin, setHouseRules, showBooking, shoot } = await openTeaHouse(t, language);
    await setHouseRules({ wifi_name: 'Banshan-5G', wifi_password: 'longjing 2026' });
    await showBooking('10:00', '11:00');
    await see(page, words.tooEarly);
    assert.equal(await page.getByRole('button', { name: 'Wi-Fi' }).count(), 0);

    await server.moveClock(at('09:50'));
    await page.getByRole('button', { name: 'Wi-Fi' }).waitFor();
    await shoot('early');
    await tap(page, 'Wi-Fi');
    await see(page, 'Banshan-5G');
    await page
      .getByRole('group', { name: say('密码', 'Password') })
      .getByRole('button')
      .click();
    assert.equal(await copied(page), 'longjing 2026');
    await shoot('wifi');
    await tap(page, say('关闭', 'Close'));

    await tap(page, say('呼叫服务', 'Call for service'));
    await page.getByRole('textbox').fill('请加一壶热水');
    await shoot('service');
    await tap(page, say('呼叫工作人员', 'Alert the staff'));
    await see(page, say('已通知工作人员', 'The staff have been alerted'));
    assert.deepEqual(gist(await admin<Alerts>('GET', 'alerts')), [['service_called', '请加一壶热水']]);
  });

  test(`a guest with nowhere to move asks for a refund, and reads the answers (${language})`, async (t) => {
    const { server, page, answer, showBooking, shoot } = await openTeaHouse(t, language);
    async function fillRequest(amount: string): Promise<void> {
      await tap(page, say('申请退款', 'Ask for a refund'));
      await page.getByLabel(say('退款原因', 'Reason')).fill('空调坏了');
      await page.getByLabel(say('退款金额', 'Amount')).fill(amount);
    }
    async function sendRequest(): Promise<void> {
      await tap(page, say('提交申请', 'Send request'));
      await see(page, say('等待门店处理', 'The shop is looking at your request'));
    }

    await showBooking('09:00', '11:00');
    await tap(page, words.open);
    await see(page, words.opened);
    await tap(page, say('反馈问题', 'Report a problem'));
    await tap(page, say('设施损坏', 'Something is broken'));
    await tap(page, say('告诉门店', 'Tell the shop'));
    await see(page, say('没有同等的空位', 'no similar space is free'));
    await shoot('no-move');
    await tap(page, words.finish);
    await tap(page, words.confirmFinish);
    await see(page, words.finished);

    await fillRequest('80.01');
    await see(page, say('最多可以申请 ¥80', 'You can ask for up to ¥80'));
    await shoot('refund-form');
    await page.getByLabel(say('退款金额', 'Amount')).fill('');
    await sendRequest();
    await shoot('refund-asked');
    await answer('refund-requests', 'reject', '只能退一部分');
    await see(page, '只能退一部分');

    await fillRequest('19.9');
    await sendRequest();
    await answer('refund-requests', 'approve', '抱歉，已安排维修');
    await see(page, '抱歉，已安排维修');
    await seeAmounts(page, words.receipt, {
      [words.time(2)]: '¥80.00',
      [say('门店退款', 'Refund from the shop')]: '-¥19.90',
      [words.total]: '¥60.10',
      [words.paidWithDeposit]: '¥130.00',
      [words.refunded]: '¥69.90',
    });
    await shoot('refund-agreed', true);
    await server.run('check');
  });
}

test('a door link holds the public address, wherever the guest opened the app', async (t) => {
  const { server, page, showBooking } = await openTeaHouse(t, 'en');
  const body = { public_url: 'https://tea.example', verification_files: [] };
  await server.call('PUT', '/admin/settings/brand', { token: await server.run('token'), body });
  await showBooking('09:00', '11:00');
  for (const button of ['Share door', 'Make a link', 'Copy the link to send it']) await tap(page, button);
  assert.match(await copied(page), /^https:\/\/tea\.example\/door#./);
});
