import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { LANGUAGES } from './support/browser';
import { ADDRESS, COLLECTOR, HOME, northOfHome, openDistrict, standAt } from './support/district';
import { follow, see, seeAmounts, seeGone, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { GUEST_PHONE } from './support/teaHouse';

/** `HOME` by the server's formulas, which share no code with the apps'. */
const GCJ_02 = { lat: 39.916404, lng: 116.410244 };
const BD_09 = { lat: 39.9227, lng: 116.416627 };

async function addPhoto(page: Page, within: Page | Locator): Promise<void> {
  const file = { name: 'scrap.png', mimeType: 'image/png', buffer: await page.screenshot({ scale: 'css' }) };
  await within.locator('input[type=file]').setInputFiles(file);
  await within.locator('.photos img').waitFor();
}

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];

  async function signIn(page: Page, phone: string): Promise<void> {
    await page.getByLabel(words.phone, { exact: true }).fill(phone);
    for (const button of [words.sendCode, words.fillCode, words.signIn]) await tap(page, button);
  }

  test(`two phones take a pickup from the request to the withdrawal (${language})`, async (t) => {
    const { server, materials, openPhone, shoot } = await openDistrict(t, language, { requires_photos: true });
    const [household, collector] = [await openPhone('member'), await openPhone()];

    await standAt(collector, northOfHome(800));
    await collector.goto('/work');
    await follow(collector, say('我是回收员', 'I am a collector'));
    await see(collector, say('回收员登录', 'Collector sign-in'));
    await signIn(collector, COLLECTOR.phone);
    await tap(collector, say('上线接单', 'Go on duty'));
    await see(collector, say('附近有新单时', 'Offers nearby will show here'));

    await standAt(household, HOME);
    await household.goto('/');
    await see(household, say('¥1.85/公斤', '¥1.85/kg'));
    await shoot(household, 'home');
    await tap(household, say('叫回收员上门', 'Request a pickup'));
    await household.getByLabel(say('详细地址', 'Address'), { exact: true }).fill(ADDRESS);
    await tap(household, say('使用我的位置', 'Use my location'));
    await see(household, say('已获取您的位置', 'We have your location'));
    assert.equal(await household.getByRole('group', { name: say('地图', 'Map') }).count(), 0, 'It would be blank.');
    await household.getByLabel(say('备注（选填）', 'Note (optional)')).fill('门铃坏了，请敲门');
    await addPhoto(household, household);
    await shoot(household, 'request');
    await tap(household, say('叫回收员上门', 'Request a pickup'));
    await see(household, say('已通知回收员，等待接单', 'Waiting for a collector to accept'));

    await see(collector, say('直线 800 米', '800 m away'));
    await see(collector, say('还剩 5:00', '5:00 left'));
    assert.equal(await collector.getByText(ADDRESS).count(), 0);
    await shoot(collector, 'offer');
    await tap(collector, say('接单', 'Accept'));
    await see(collector, ADDRESS);
    await see(collector, '门铃坏了，请敲门');
    const hrefOf = async (page: Page, name: string) =>
      new URL((await page.getByRole('link', { name }).getAttribute('href')) ?? '');
    const amap = await hrefOf(collector, say('高德地图', 'Amap'));
    assert.equal(amap.searchParams.get('to'), `${GCJ_02.lng},${GCJ_02.lat},${ADDRESS}`);
    const tencent = await hrefOf(collector, say('腾讯地图', 'Tencent'));
    assert.equal(tencent.searchParams.get('tocoord'), `${GCJ_02.lat},${GCJ_02.lng}`);
    const baidu = await hrefOf(collector, say('百度地图', 'Baidu'));
    assert.equal(baidu.searchParams.get('location'), `${BD_09.lat.toFixed(6)},${BD_09.lng}`);
    assert.equal((await hrefOf(collector, '138 0013 8000')).href, `tel:+86${GUEST_PHONE}`);

    await see(household, say('距您约 800 米', 'About 800 m away'));
    await standAt(collector, northOfHome(250));
    assert.equal((await hrefOf(household, say('联系回收员', 'Call collector'))).href, `tel:+86${COLLECTOR.phone}`);

    const review = say('核对称重单', 'Review the slip');
    async function weigh(number: number, material: string, kilograms: string): Promise<void> {
      const item = collector.getByRole('group', { name: say(`第 ${number} 项`, `Item ${number}`) });
      await item.getByRole('combobox').selectOption(material);
      await item.getByLabel(say('重量（公斤）', 'Weight (kg)')).fill(kilograms);
      assert.ok(await collector.getByRole('button', { name: review }).isDisabled(), 'The shop requires a photo.');
      await addPhoto(collector, item);
    }
    await weigh(1, materials.paper, '12.5');
    await tap(collector, say('再加一项', 'Add an item'));
    await weigh(2, materials.bottles, '2.3');
    await see(household, say('距您约 250 米', 'About 250 m away'));
    await shoot(household, 'approach');
    // As after the camera on a phone that is short of memory.
    await collector.reload();
    await see(collector, '¥19.26');
    await shoot(collector, 'weighing');
    await tap(collector, review);
    const slip = { 纸箱: '¥15.00', 塑料瓶: '¥4.26', [say('回收款', 'Payout')]: '¥19.26' };
    await seeAmounts(collector, say('请再核对一遍', 'One last look'), slip);
    await shoot(collector, 'last-look');
    await tap(collector, say('发给用户', 'Send to the household'));
    await see(collector, say('已发给用户确认', 'Sent to the household'));
    assert.equal(await collector.getByRole('navigation').count(), 0);
    await shoot(collector, 'sent');

    await seeAmounts(household, say('称重单', 'Weighing slip'), slip);
    await shoot(household, 'slip');
    await tap(household, say('确认，收款 ¥19.26', 'Confirm and get ¥19.26'));
    await see(household, say('¥19.26 已转入余额', '¥19.26 is in your wallet'));
    await tap(household, say('4 星', '4 stars'));
    await tap(household, say('提交评价', 'Send rating'));
    await see(household, say('4.0 分 · 1 条评价', '4.0 stars · 1 rating'));
    await shoot(household, 'paid');

    await seeGone(collector, ADDRESS);
    await tap(collector, say('继续接单', 'Back to offers'));
    await see(collector, say('14.8 公斤', '14.8 kg'));
    await tap(collector, say('下线休息', 'Go off duty'));
    await see(collector, say('休息中', 'Off duty'));
    await shoot(collector, 'day');
    await follow(collector, say('历史订单', 'Past pickups'));
    await see(collector, say('纸箱、塑料瓶', '纸箱, 塑料瓶'));

    await tap(household, say('去钱包提现', 'Go to your wallet'));
    await tap(household, say('提现', 'Withdraw'));
    await household.getByRole('dialog').getByRole('textbox').fill('15');
    await tap(household, say('提现 ¥15', 'Withdraw ¥15'));
    await household.getByText(say('已到账', 'Paid'), { exact: true }).waitFor();
    await seeAmounts(household, say('我的收入', 'Earnings'), {
      [say('累计收入', 'Earned so far')]: '¥19.26',
      [say('可提现', 'You can withdraw')]: '¥4.26',
    });
    await see(household, say('废品回收款', 'For your recycling'));
    await shoot(household, 'wallet');
    await household.goto('/orders');
    await see(household, '+¥19.26');
    await household.goto('/pickups');
    await household.getByRole('button', { name: ADDRESS, exact: true, pressed: true }).waitFor();
    await shoot(household, 'saved');
    await server.run('check');
  });
}
