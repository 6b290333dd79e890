import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import type { Loan } from '../src/shared/orders';
import { LANGUAGES, openPage, screenshot } from './support/browser';
import { eventually } from './support/eventually';
import { see, tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { startDemo } from './support/server';
import { OTHER_PHONE, signInMember } from './support/teaHouse';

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

test('a visitor borrows from a virtual cabinet, whose report is late and dated 1970, and returns the wrong book', async (t) => {
  const server = await startDemo(t);
  const demo = await server.call<Schemas['Demo']>('GET', '/demo');
  assert.deepEqual(demo.cabinets.map(({ sensing }) => sensing).sort(), ['door', 'presence', 'tag']);
  const { id, name } = demo.cabinets.find(({ sensing }) => sensing === 'tag') ?? assert.fail();
  const token = await signInMember(server, OTHER_PHONE);
  const call = <T>(method: string, path: string, body?: object) => server.call<T>(method, path, { body, token });
  const { items } = await call<{ items: { id: string }[] }>('GET', `/titles?cabinet_id=${id}`);
  const loan = await call<Loan>('POST', '/loans', { title_id: items[0]?.id, cabinet_id: id });
  const seeState = (state: string) =>
    eventually(async () => assert.equal((await call<Loan>('GET', `/orders/${loan.id}`)).state, state));

  const page = await openPage(t, server, { screen: 'desk', language: 'en' });
  await page.addInitScript((value) => localStorage.setItem('wuren.member-token', value), token);
  await page.goto('/demo');
  await page.locator('iframe').evaluate((frame, src) => frame.setAttribute('src', src), `/orders/${loan.id}`);
  const [phone, cabinet] = [page.frameLocator('iframe'), page.getByRole('article', { name })];
  // A tap is ignored while the one before it is under way, so each waits for the page to read the hardware again.
  async function handle(act: Promise<unknown>): Promise<void> {
    await Promise.all([page.waitForResponse((response) => response.url().includes('/demo/cabinets/')), act]);
    await page.waitForResponse('**/api/v1/demo');
  }
  const press = (button: string) => handle(cabinet.getByRole('button', { name: button }).click());

  await phone.getByRole('button', { name: 'I am here, open the cell' }).click();
  await cabinet.getByRole('button', { name: 'Take the book' }).scrollIntoViewIfNeeded();
  await screenshot(page, 'demo-cabinet-en');
  await handle(cabinet.getByLabel('Delay its reports').click());
  await handle(cabinet.getByLabel('Its clock').selectOption('At 1970'));
  await press('Take the book');
  await press('Close the door');
  await cabinet.getByText('1 report waiting').waitFor();
  await seeState('awaiting_pickup');
  await handle(cabinet.getByLabel('Delay its reports').click());
  await phone.getByText('7 days left').waitFor();

  await call('POST', `/orders/${loan.id}/return`, { cabinet_id: id });
  await cabinet.getByLabel('Put in a book…').waitFor();
  await handle(cabinet.getByLabel('Put in a book…').selectOption({ index: 2 }));
  await press('Close the door');
  await seeState('return_abnormal');

  await cabinet.getByRole('button', { name: /^12 / }).click();
  await press('Open with the key');
  await tap(page, DEMO_WORDS.en.halfHour);
  const owner = await server.run('token');
  await eventually(async () => {
    const alerts = await server.call<{ items: { kind: string }[] }>('GET', '/admin/alerts', { token: owner });
    const kinds = alerts.items.map(({ kind }) => kind);
    for (const kind of ['clock_skew', 'return_abnormal', 'door_left_open']) assert.ok(kinds.includes(kind), kind);
  });
});

test('a rush signs the visitor in and sells out, and they open the tea cupboard', async (t) => {
  const server = await startDemo(t);
  const demo = await server.call<Schemas['Demo']>('GET', '/demo');
  const { name, shop_name } = demo.devices.find(({ name }) => name === '茶叶柜') ?? assert.fail();
  const page = await openPage(t, server, { screen: 'desk', language: 'en' });
  await page.goto('/demo');
  const phone = page.frameLocator('iframe');
  const press = (name: string) => phone.getByRole('button', { name }).click();

  await tap(page, 'Start a rush');
  await see(page, '400 virtual buyers are waiting for 100 items');
  await phone.getByRole('heading', { name: '9.9 元抢陶瓷茶杯' }).waitFor();
  await screenshot(page, 'demo-rush-start-en');
  // The crowd keeps real time, and takes half a minute.
  await page.getByText('100 got one, 300 were turned away').waitFor({ timeout: 120_000 });
  await phone.getByRole('button', { name: 'None left' }).waitFor();
  await screenshot(page, 'demo-rush-over-en');

  for (const link of [shop_name, 'Buy from the shelf']) await phone.getByRole('link', { name: link }).click();
  for (const button of ['Add one 明前龙井 50 克', 'Check out', 'Pay ¥88']) await press(button);
  const door = page.getByRole('article', { name }).getByRole('listitem').filter({ hasText: 'Cupboard door' });
  await door.scrollIntoViewIfNeeded();
  await Promise.all([door.getByText(DEMO_WORDS.en.open, { exact: true }).waitFor(), press('Open door')]);
  await screenshot(page, 'demo-cupboard-en');
});

test('a virtual collector accepts the visitor’s pickup, rides over and weighs it', async (t) => {
  const server = await startDemo(t);
  const { district } = await server.call<Schemas['Demo']>('GET', '/demo');
  const page = await openPage(t, server, { screen: 'desk', language: 'en' });
  await page.goto('/demo');
  const phone = page.frameLocator('iframe');
  await see(page, district.collector_phone);

  await tap(page, 'Ask for a pickup');
  await phone.getByRole('button', { name: 'Request a pickup' }).click();
  // The collectors keep real time: they leave an offer for some seconds, and then have up to a kilometre to ride.
  await phone.getByText('A collector is coming').waitFor({ timeout: 90_000 });
  await screenshot(page, 'demo-pickup-en');
  await phone.getByRole('button', { name: 'Confirm and get' }).click({ timeout: 120_000 });
  await phone.getByText('is in your wallet').waitFor();
});
