// The owner's guide, followed from the first start to an opened door, on a server that is no sandbox.
// Nothing is set up through the API. The providers are mocks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { choose, field, fill, follow, goTo, GUEST_PHONE, OWNER } from './adminSupport';
import { panel, pickFile, press, see, setupLink } from './adminSupport';
import { SMS_SETUP, startAliyunSms } from './mocks/aliyunSms';
import { startWechatApps, WECHAT_SETUP } from './mocks/wechatApps';
import { startWechatPay } from './mocks/wechatPay';
import { openPage, screenshot } from './support/browser';
import { connectDevice } from './support/device';
import { eventually } from './support/eventually';
import { tap } from './support/guest';
import { WORDS } from './support/guestWords';
import { serviceUrls, startServer } from './support/server';
import { payInsideWechat } from './support/wechatBrowser';

const [DOOR, POWER] = [1, 2];
const words = WORDS.zh;

const shoot = (page: Page, name: string) => screenshot(page, `real-shop-${name}`, { fullPage: true });

async function describeShop(page: Page, link: string): Promise<void> {
  const { name, username, password } = OWNER;
  await page.goto(link);
  await fill(page, { 'Your name': name, 'User name': username, Password: password, 'Type it again': password });
  await press(page, 'Save and open the console');
  await see(page, 'Open your shop in nine steps');
  await shoot(page, 'checklist');

  for (const [step, values] of [
    ['Add a shop', { Name: '半山茶舍', Phone: '0571 8800 1234' }],
    ['Add a rate plan', { Name: '茶室', 'Price per hour': '40' }],
    ['Add a space', { Name: '听雨轩' }],
  ] as const) {
    await follow(page, step);
    await fill(page, values);
    await press(page, 'Save');
  }
}

async function addController(page: Page): Promise<{ id: string; secret: string }> {
  await follow(page, 'Add a device');
  await page.getByRole('radio', { name: 'Wuren controller or bridge' }).check();
  await fill(page, { Name: '门口控制器' });
  await press(page, 'Add an output');
  await choose(page, field(page, 'Serves'), '听雨轩');
  await press(page, 'Add an output');
  await shoot(page, 'device');
  await press(page, 'Save');
  const setting = (name: string) => page.locator(`dt:text-is("${name}") + dd code`).innerText();
  return { id: await setting('Client ID'), secret: await setting('Password') };
}

async function saveAndTest(page: Page, name: string): Promise<void> {
  await press(page, 'Save');
  await press(page, 'Test this set-up');
  await see(page, 'It works');
  await shoot(page, name);
  await follow(page, 'Back to the steps');
}

async function addMerchantAccount(page: Page, keys: Partial<Record<string, string>>): Promise<void> {
  await see(page, 'Choose one provider');
  await shoot(page, 'providers');
  await follow(page, 'WeChat Pay');
  await fill(page, {
    'Merchant number': keys.merchant_id ?? '',
    AppID: keys.app_id ?? '',
    'Certificate serial number': keys.certificate_serial ?? '',
    'APIv3 key': keys.api_v3_key ?? '',
    'WeChat Pay public key ID': keys.public_key_id ?? '',
  });
  await pickFile(field(page, 'Merchant private key'), 'apiclient_key.pem', keys.private_key ?? '');
  await pickFile(field(page, 'WeChat Pay public key'), 'pub_key.pem', keys.public_key ?? '');
  await saveAndTest(page, 'merchant');
}

async function addTextMessages(page: Page): Promise<void> {
  await follow(page, 'Set up Aliyun SMS');
  await fill(page, {
    'AccessKey ID': SMS_SETUP.access_key_id,
    'AccessKey secret': SMS_SETUP.access_key_secret,
    Signature: SMS_SETUP.sign_name,
    'Template for sign-in codes': SMS_SETUP.code_template,
  });
  await saveAndTest(page, 'texts');
}

async function addOfficialAccount(page: Page): Promise<void> {
  await follow(page, 'Set up WeChat official account');
  await fill(page, { AppID: WECHAT_SETUP.official.app_id, AppSecret: WECHAT_SETUP.official.secret });
  await saveAndTest(page, 'official-account');
}

test('an owner opens a real shop from nothing, and a guest pays and opens its door', async (t) => {
  const [provider, sms, wechat] = [await startWechatPay(t), await startAliyunSms(t), await startWechatApps(t)];
  const server = await startServer(t, serviceUrls({ 'wechat-pay': provider, 'aliyun-sms': sms, wechat }));
  const owner = await openPage(t, server, { screen: 'desk', language: 'en' });
  // The owner works at another address than the public one, as on a shop's own network.
  await describeShop(owner, (await setupLink(server)).replace('127.0.0.1', 'localhost'));

  const device = await connectDevice(t, server, await addController(owner));
  await see(owner, 'It is connected');
  await press(owner.getByRole('row', { name: 'Door' }), 'Test');
  await press(owner.getByRole('dialog'), 'Test');
  await eventually(() => assert.deepEqual(device.actionsOn(DOOR), ['open']));
  await owner.getByRole('dialog').waitFor({ state: 'detached' });
  await shoot(owner, 'connection');
  await press(owner, 'I have saved them');

  await follow(owner, 'Enter the public address');
  await fill(owner, { 'Public address': server.url });
  await press(owner, 'Save');
  await addMerchantAccount(owner, provider.setup('main') as Record<string, string>);
  await addTextMessages(owner);
  await addOfficialAccount(owner);

  await press(owner, 'Guest link');
  const link = await owner.getByRole('dialog').getByRole('link', { name: '/shops/' }).innerText();
  assert.equal(new URL(link).origin, server.url);
  await owner.keyboard.press('Escape');
  await panel(owner, 'Open your shop in nine steps').waitFor({ state: 'detached' });

  const guest = await openPage(t, server, { screen: 'phone', language: 'zh' });
  await payInsideWechat(guest, wechat, provider);
  await guest.goto(link);
  await guest.getByRole('link', { name: '听雨轩' }).click();
  await tap(guest, words.oneHour);
  await tap(guest, words.book);
  await guest.getByLabel(words.phone, { exact: true }).fill(GUEST_PHONE);
  await tap(guest, words.sendCode);
  await see(guest, '验证码已发送');
  await guest.getByLabel('验证码', { exact: true }).fill(sms.codeFor(GUEST_PHONE));
  await tap(guest, words.signIn);
  await tap(guest, '微信支付 ¥40');

  await tap(guest, words.open);
  await see(guest, words.opened);
  assert.deepEqual(device.actionsOn(DOOR), ['open', 'open']);
  await eventually(() => assert.equal(device.actionsOn(POWER).at(-1), 'power_on'));
  await shoot(guest, 'opened');

  await goTo(owner, 'Orders');
  await owner.getByRole('row', { name: '听雨轩' }).getByRole('link').click();
  for (const step of ['Payment received · ¥40.00', 'The door opened']) await see(panel(owner, 'Journal'), step);
  await shoot(owner, 'order');
  await server.run('check');
});
