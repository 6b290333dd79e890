import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import { LANGUAGES, openPage, screenshot } from './support/browser';
import { eventually } from './support/eventually';
import { see, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { startDemo } from './support/server';

const DEMO_WORDS = {
  zh: {
    open: '已打开',
    unplug: '拔掉',
    plug: '插上',
    unplugged: '已拔掉',
    online: '在线',
    halfHour: '+30 分钟',
    hour: '+1 小时',
    day: '+1 天',
  },
  en: {
    open: 'Open',
    unplug: 'Unplug',
    plug: 'Plug in',
    unplugged: 'Unplugged',
    online: 'Online',
    halfHour: '+30 min',
    hour: '+1 h',
    day: '+1 day',
  },
};

for (const language of LANGUAGES) {
  const words = { ...WORDS[language], demo: DEMO_WORDS[language] };

  test(`a booking made in the demo's phone opens a virtual door (${language})`, async (t) => {
    const server = await startDemo(t);
    const demo = await server.call<Schemas['Demo']>('GET', '/demo');
    const page = await openPage(t, server, { screen: 'desk', language });
    await page.goto('/demo');
    assert.ok(demo.staff.length > 0);
    for (const { password } of [demo.owner, ...demo.staff]) await see(page, password);

    const phone = page.frameLocator('iframe');
    const press = (name: string | RegExp) => phone.getByRole('button', { name, exact: true }).click();
    const withLocks = demo.devices.find((device) => device.outputs.some(({ role }) => role === 'door'));
    await phone.getByRole('link', { name: withLocks?.shop_name }).click();
    await phone.getByRole('link', { name: words.freeNow }).first().click();
    await press(words.book);
    await phone.getByLabel(words.phone, { exact: true }).fill(demo.guest_phone);
    await press(words.sendCode);
    await press(words.fillCode);
    await press(words.signIn);
    await press(new RegExp(words.pay('¥')));
    await phone.getByRole('button', { name: words.open, exact: true }).waitFor();

    // The door is open only for a few seconds, so the test watches it from before the tap.
    const space = await phone.getByRole('heading', { level: 1 }).innerText();
    const door = page.getByRole('listitem').filter({ hasText: space }).getByText(words.demo.open, { exact: true });
    await Promise.all([door.waitFor(), phone.getByText(words.opened).waitFor(), press(words.open)]);
    await page.locator('li.power.on').filter({ hasText: space }).waitFor();
    await screenshot(page, `demo-desk-${language}`);

    await tap(page, words.demo.hour);
    await tap(page, words.demo.halfHour);
    await phone.getByText(words.endingSoon).waitFor();
    await page.locator('.speech').filter({ hasText: space }).waitFor();
  });

  test(`on a phone, the demo unplugs a device and moves the clock (${language})`, async (t) => {
    const server = await startDemo(t);
    const read = () => server.call<Schemas['Demo']>('GET', '/demo');
    const page = await openPage(t, server, { screen: 'phone', language });
    await page.goto('/demo');

    const device = page.getByRole('article').first();
    await device.getByText(words.demo.online).waitFor();
    await device.getByRole('button', { name: words.demo.unplug }).click();
    await device.getByText(words.demo.unplugged).waitFor();
    await eventually(async () => assert.equal((await read()).devices[0]?.connected, false));
    await screenshot(page, `demo-phone-${language}`);
    await device.getByRole('button', { name: words.demo.plug, exact: true }).click();
    await device.getByText(words.demo.online).waitFor();

    const shownTime = async () => Date.parse((await page.locator('time').getAttribute('datetime')) ?? '');
    const before = await shownTime();
    await tap(page, words.demo.day);
    await eventually(async () => assert.equal(Math.round(((await shownTime()) - before) / 3_600_000), 24));
  });
}
