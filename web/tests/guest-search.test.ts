import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { LANGUAGES } from './support/browser';
import { eventually } from './support/eventually';
import { follow, see, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { at, openTeaHouse, OTHER_PHONE, signInMember } from './support/teaHouse';

function seeSpaces(page: Page, names: string[]): Promise<void> {
  const found = page.getByRole('article').getByRole('heading');
  return eventually(async () => assert.deepEqual(await found.allInnerTexts(), names));
}

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];

  test(`a search finds what is free in every shop, nearest first, and books it (${language})`, async (t) => {
    const { server, page, planId, create, book, signIn, shoot } = await openTeaHouse(t, language);
    for (const [name, lat, space] of [
      ['湖滨店', 30.28, '临湖厅'],
      ['武林店', 30.255, '发财厅'],
    ]) {
      const shop = await create('shops', { name, timezone: 'Asia/Shanghai', location: { lat, lng: 120.16 } });
      await create('spaces', { shop_id: shop.id, rate_plan_id: planId, name: space, kind: 'mahjong', capacity: 4 });
    }
    await book(await signInMember(server, OTHER_PHONE), at('14:00'), at('15:00'));
    await page.context().grantPermissions(['geolocation']);
    await page.context().setGeolocation({ latitude: 30.25, longitude: 120.16 });
    await signIn();

    await page.goto('/');
    await follow(page, say('找附近的空位', 'Find a free space nearby'));
    await seeSpaces(page, ['听雨轩', '1 号台', '临湖厅', '发财厅']);
    await page.getByRole('combobox').selectOption('14:00');
    await seeSpaces(page, ['1 号台', '临湖厅', '发财厅']);
    await tap(page, say('按距离排序', 'Sort by distance'));
    await seeSpaces(page, ['发财厅', '临湖厅', '1 号台']);
    await see(page, /湖滨店 · 3\.3/);
    await shoot('find');
    await tap(page, say('棋牌室', 'Mahjong room'));
    await seeSpaces(page, ['发财厅', '临湖厅']);

    await follow(page, '临湖厅');
    await see(page, '14:00 – 16:00');
    await follow(page, say('返回', 'Back'));
    await seeSpaces(page, ['发财厅', '临湖厅']);
    await follow(page, '发财厅');
    await tap(page, words.book);
    await see(page, words.pay('¥130'));
    await see(page, '14:00 – 16:00');
    await see(page, '武林店 · 发财厅');
  });

  test(`a guest waits for a taken time, hears that it is free, and books it (${language})`, async (t) => {
    const { server, page, roomId, book, signIn, shoot } = await openTeaHouse(t, language);
    const other = await signInMember(server, OTHER_PHONE);
    const theirs = await book(other, at('14:00'), at('16:00'));
    async function join(time: string): Promise<void> {
      await page.goto(`/spaces/${roomId}`);
      await tap(page, say('排队候补', 'Join the waiting list'));
      await page.getByRole('dialog').getByRole('button', { name: time }).click();
      await shoot('join-wait');
      await tap(page, say('候补这个时段', 'Wait for this time'));
      await page
        .getByRole('article')
        .filter({ hasText: `${time} – ` })
        .waitFor();
    }

    await signIn();
    await join('15:00');
    await tap(page, say('取消候补', 'Stop waiting'));
    await see(page, say('没有在候补的时段', 'You are not waiting for anything'));
    await join('14:00');
    await shoot('waiting');

    await follow(page, say('返回', 'Back'));
    await see(page, '138 **** 8000');
    await server.call('POST', `/orders/${theirs}/cancel`, { token: other });
    await see(page, say('您候补的听雨轩空出来了', '听雨轩 has come free'));
    await shoot('slot-free');
    await follow(page, say('去预订', 'Book it'));
    await tap(page, words.book);
    await see(page, words.pay('¥130'));
    await see(page, '14:00 – 16:00');
    await page.goto('/waits');
    await see(page, say('没有在候补的时段', 'You are not waiting for anything'));
    await shoot('no-waits');
  });
}

test('a guest who just lost a time waits for it, and hears on any page that it is free', async (t) => {
  const { server, page, roomId, book, signIn, shoot } = await openTeaHouse(t, 'en');
  const other = await signInMember(server, OTHER_PHONE);
  await signIn();
  await page.goto(`/spaces/${roomId}`);
  await tap(page, '14:00');
  await book(other, at('14:00'), at('15:00'), { pay: false });
  await tap(page, WORDS.en.book);
  await tap(page, 'Wait for this time');
  await page.getByRole('article').filter({ hasText: '14:00 – 16:00' }).waitFor();

  await follow(page, 'Back');
  await follow(page, 'Coupons');
  await see(page, 'No coupons yet');
  await server.moveClock(at('09:06'));
  await see(page, 'A time you were waiting for is free');
  await shoot('slot-free-toast');
  await page.goto('/waits');
  await see(page, 'Now free');
  await shoot('wait-free');
});

test('a space shows its photos, and enlarges the one that is tapped', async (t) => {
  const { server, page, owner, shopId, addRoom, shoot } = await openTeaHouse(t, 'zh');
  const photos: string[] = [];
  for (const colour of ['seagreen', 'peru', 'steelblue']) {
    await page.setContent(`<body style="background: linear-gradient(45deg, ${colour}, wheat); height: 100vh">`);
    const body = new Uint8Array(await page.screenshot({ clip: { x: 0, y: 0, width: 800, height: 600 } }));
    const headers = { Authorization: `Bearer ${owner}`, 'Content-Type': 'application/octet-stream' };
    const answer = await fetch(`${server.url}/api/v1/admin/uploads`, { method: 'POST', headers, body });
    photos.push(((await answer.json()) as { id: string }).id);
  }
  await addRoom('望山阁', { photos });
  const seePhoto = (source: string) =>
    eventually(async () => {
      const photo = page.locator(`img[src$="${source}"]`);
      assert.ok(await photo.evaluate((image: HTMLImageElement) => image.naturalWidth > 0));
    });

  await page.goto(`/shops/${shopId}`);
  await seePhoto(`${photos[0]}?size=small`);
  await shoot('shop-photos');
  await follow(page, '望山阁');
  await seePhoto(`${photos[1]}?size=small`);
  await see(page, '09:00–11:00');
  await shoot('photos');
  await tap(page, '照片 2');
  await see(page, '2 / 3');
  await seePhoto(`${photos[1]}`);
  await shoot('photo');
});
