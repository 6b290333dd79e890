// An owner opens for real money: keys, messages, vouchers, the daily bill and tokens.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { cellsOf, choose, field, fill, follow, goTo, GUEST_PHONE, openConsole } from './adminSupport';
import { panel, pickFile, press, see, shoot } from './adminSupport';
import type { Provider } from './mocks/provider';
import { startStripe } from './mocks/stripe';
import { startWebhookEndpoint } from './mocks/webhook';
import { startWechatPay } from './mocks/wechatPay';
import { SANDBOX, serviceUrls } from './support/server';
import { at, signInMember } from './support/teaHouse';

type Desk = Awaited<ReturnType<typeof openDesk>>;

const PLAN = {
  name: 'Standard',
  hourly: 4000,
  packages: [{ code: 'a1b2', name: 'Two quiet hours', price: 6800, minutes: 120 }],
};

const entry = (page: Page, name: string) => page.getByRole('article', { name, exact: true });
const tick = (page: Page, name: string) => page.getByRole('checkbox', { name }).click();

async function openDesk(t: TestContext) {
  const [wechatPay, stripe, endpoint] = await Promise.all([startWechatPay(t), startStripe(t), startWebhookEndpoint(t)]);
  const desk = await openConsole(t, PLAN, [...SANDBOX, ...serviceUrls({ 'wechat-pay': wechatPay, stripe })]);
  const { server, page } = desk;
  const token = await signInMember(server, GUEST_PHONE);
  const post = <T = { id: string }>(path: string, body?: object) => server.call<T>('POST', path, { token, body });

  /** An unpaid booking of two hours. */
  async function hold(hour: number, details = {}): Promise<string> {
    const times = { start: at(`${hour}:00`), end: at(`${hour + 2}:00`) };
    return (await post('/bookings', { space_id: desk.spaceId, ...times, ...details })).id;
  }

  async function pay(orderId: string, provider: Provider): Promise<void> {
    const path = `/orders/${orderId}/payments`;
    const { checkout } = await post<{ checkout: Schemas['Checkout'] }>(path, { provider: provider.name });
    const trade = await provider.open(checkout);
    provider.books.pay(trade);
    assert.equal((await provider.notify(trade)).status, 200);
  }

  async function moveClock(to: string): Promise<void> {
    wechatPay.books.clock = stripe.books.clock = Date.parse(to);
    await server.moveClock(to);
  }

  async function setUp(service: string): Promise<void> {
    await goTo(page, 'Services');
    await follow(entry(page, service), 'Set up');
  }

  await moveClock(at('09:00'));
  return { ...desk, wechatPay, stripe, endpoint, post, hold, pay, moveClock, setUp };
}

async function brand({ page, server }: Desk): Promise<void> {
  await goTo(page, 'Services');
  await follow(page, 'Enter the public address');
  await fill(page, { 'Brand name': 'Riverside Tea', 'Public address': 'tea.example' });
  await field(page, 'Terms of service').locator('textarea').fill('Be kind.\nShut the door.');
  await pickFile(page, 'photo.png', 'not for WeChat');
  await see(page, 'is not a verification file');
  await pickFile(page, 'MP_verify_abc (1).txt', 'abc');
  await press(page, 'Save');
  await field(page, 'Public address').getByRole('alert').waitFor();
  await fill(page, { 'Public address': `${server.url}/` });
  await press(page, 'Save');
  await see(page, /^Saved$/);
  await shoot(page, 'brand');
  assert.equal(await (await fetch(`${server.url}/MP_verify_abc.txt`)).text(), 'abc');
}

async function merchantAccount({ page, server, wechatPay, setUp }: Desk): Promise<void> {
  const keys = wechatPay.setup('main') as Record<string, string>;
  const typed = (name: string) => keys[name] ?? '';
  await setUp('WeChat Pay');
  await fill(page, {
    'Merchant number': typed('merchant_id'),
    AppID: typed('app_id'),
    'Certificate serial number': wechatPay.mistakes().certificate_serial ?? '',
    'APIv3 key': typed('api_v3_key'),
    'WeChat Pay public key ID': typed('public_key_id'),
  });
  await field(page, 'WeChat Pay public key').locator('textarea').fill(typed('public_key'));
  await pickFile(field(page, 'Merchant private key'), 'notes.txt', 'not a key');
  await press(page, 'Save');
  await field(page, 'Merchant private key').getByRole('alert').waitFor();
  await pickFile(field(page, 'Merchant private key'), 'apiclient_key.pem', typed('private_key'));
  await field(page, 'Merchant private key').getByRole('alert').waitFor({ state: 'detached' });
  await shoot(page, 'service-new');
  await press(page, 'Save');

  await press(page, 'Test this set-up');
  // WeChat Pay has one code for a wrong serial and a wrong key, so the advice at the key names both.
  await see(field(page, 'Merchant private key').getByRole('alert'), /serial number/);
  await shoot(page, 'service-advice');
  await fill(page, { 'Certificate serial number': typed('certificate_serial') });
  await see(page, 'save your changes first');
  await press(field(page, 'APIv3 key'), 'Replace');
  await fill(page, { 'APIv3 key': typed('api_v3_key') });
  await press(page, 'Save');
  for (const secret of ['APIv3 key', 'Merchant private key']) await see(field(page, secret), 'Saved');
  await press(page, 'Test this set-up');
  await see(page, 'It works');
  const noticeAddress = await page.getByRole('textbox', { name: 'Notice address' }).inputValue();
  assert.ok(noticeAddress.startsWith(`${server.url}/api/v1/payment-notices/`));
}

async function templates({ page, setUp }: Desk): Promise<void> {
  await setUp('WeChat mini-program');
  await fill(page, { AppID: 'wx0123456789abcdef', AppSecret: '0123456789abcdef0123456789abcdef' });
  await press(page, 'Add a template');
  await fill(page, { 'Template ID': 'confirmed1', 'Variable in the template': 'time2' });
  await choose(page, field(page, 'Filled with'), 'The time');
  await press(page, 'Save');
  await press(page, 'Retire');
  await press(page.getByRole('dialog'), 'Retire');
  await page.getByRole('button', { name: 'Reinstate' }).waitFor();
  await page.reload();
  await see(field(page, 'Filled with'), 'The time');
  await shoot(page, 'service-templates');
}

async function webhook({ page, endpoint, setUp }: Desk): Promise<void> {
  await setUp('Webhook');
  assert.match(await field(page, 'Signing secret').locator('input').inputValue(), /^whsec_[\w+/]{43}=$/);
  await fill(page, { Address: endpoint.url });
  await tick(page, 'Order placed');
  await press(page, 'Save');
  await field(page, 'Address').getByRole('alert').waitFor();
  await page.getByRole('switch', { name: 'Allow a private address' }).click();
  await shoot(page, 'service-webhook');
  await press(page, 'Save');
  await see(field(page, 'Signing secret'), 'Saved');
  await goTo(page, 'Services');
  await see(entry(page, 'Webhook'), 'All shops');
  await shoot(page, 'services');
}

async function vouchers({ page, hold }: Desk): Promise<void> {
  await goTo(page, 'Offers');
  await follow(page, 'Coupons');
  await follow(page, 'Add a coupon');
  await fill(page, { Name: 'On the house' });
  await page.getByText('Free package').click();
  await choose(page, field(page, 'Package'), 'Two quiet hours');
  await press(page, 'Save');
  assert.match((await cellsOf(page))[0]?.[1] ?? '', /Two quiet hours/);

  await follow(page, 'Group-buy deals');
  await follow(page, 'Add a deal');
  await fill(page, { Name: 'Tea for two', 'You are paid': '59.9' });
  await choose(page, field(page, 'Package'), 'Two quiet hours');
  await shoot(page, 'deal');
  await press(page, 'Save');
  assert.deepEqual((await cellsOf(page))[0]?.slice(0, 4), ['Tea for two', 'Meituan', 'Two quiet hours', '¥59.90']);

  await page.goto(`/admin/orders/${await hold(10, { package: 'a1b2' })}`);
  await press(page, 'Redeem a voucher');
  const form = page.getByRole('dialog');
  await fill(form, { 'Voucher code': '104857600123' });
  await form.getByText('Already redeemed').click();
  await shoot(page, 'redeem-voucher');
  await press(form, 'Redeem a voucher');
  await see(panel(page, 'Journal'), 'A voucher was used');

  await goTo(page, 'Offers');
  await follow(page, 'Vouchers');
  await page.getByRole('textbox').fill('999');
  await see(page, 'No vouchers match');
  await page.getByRole('textbox').fill('1048 5760 0123');
  assert.equal((await cellsOf(page))[0]?.[4], 'Used');
  await shoot(page, 'vouchers');
}

async function frozenDeposit({ page, stripe, create, shopId, hold, pay, server, token }: Desk): Promise<void> {
  const account = await create('service-accounts', {
    name: 'Cards',
    setup: { ...stripe.setup('main'), ...stripe.freezing },
  });
  stripe.register?.('main', `${server.url}/api/v1/payment-notices/${account}`);
  const rate_plan_id = await create('rate-plans', { name: 'With a deposit', hourly: 4000, deposit: 5000 });
  const space_id = await create('spaces', {
    name: 'Pine Room',
    kind: 'tea',
    capacity: 4,
    shop_id: shopId,
    rate_plan_id,
  });
  const orderId = await hold(10, { space_id });
  await pay(orderId, stripe);
  await page.goto(`/admin/orders/${orderId}`);
  await see(panel(page, 'Payments and refunds'), 'Frozen');
  await server.call('POST', `/admin/orders/${orderId}/refund`, { token, body: { amount: 1000, reason: 'No tea' } });
  await see(page, '¥120.00 was taken, and the rest released');
  await shoot(page, 'order-frozen');
}

async function dailyBill({ page, wechatPay, hold, pay, moveClock }: Desk): Promise<void> {
  await pay(await hold(13), wechatPay);
  wechatPay.books.plant = (lines) => lines.map((line) => ({ ...line, amount: line.amount - 100 }));
  await moveClock(at('10:31', '04'));

  await page.goto('/work/alerts');
  const alert = entry(page, 'A provider’s bill differs from the ledger');
  await press(alert, 'Acknowledge');
  await see(alert, 'Acknowledged at');
  await page.goto('/admin/alerts');
  await follow(alert, 'See the bills');
  const discrepancy = entry(page, 'A payment’s amount differs');
  await see(discrepancy, '¥79.00 on the bill · ¥80.00 in Wuren');
  await see(panel(page, 'Daily bills'), '1 to resolve');
  await shoot(page, 'finance');

  const form = page.getByRole('dialog');
  await press(discrepancy, 'Mark as resolved');
  await fill(form, { Reason: 'The guest paid the rest in cash' });
  await press(form, 'Mark as resolved');
  await see(page, 'Nothing to resolve');

  await press(page, 'Upload a bill');
  await field(form, 'Merchant account').locator('.n-base-selection').click();
  await page.locator('.n-base-select-option:visible', { hasText: 'WeChat Pay' }).click();
  await pickFile(form, 'menu.csv', 'tea,price\nLongjing,48\n');
  await press(form, 'Upload and check');
  await field(form, 'The bill’s file').getByRole('alert').waitFor();
  await shoot(page, 'finance-upload');
  await pickFile(form, 'bill.csv', Buffer.from(wechatPay.bill('2026-11-03')));
  await press(form, 'Upload and check');
  await form.waitFor({ state: 'detached' });
  await press(page, 'Fetch a day');
  await press(form, 'Fetch and check');
  await form.waitFor({ state: 'detached' });
  await see(page, 'Nothing to resolve');
}

/** The endpoint has a secret of its own, so it has refused every webhook. */
async function deliveryLog({ page, moveClock }: Desk): Promise<void> {
  for (const day of ['05', '06', '07', '08', '09', '10', '11']) await moveClock(at('09:00', day));
  await goTo(page, 'Services');
  await follow(page, 'Delivery log');
  const newest = page.locator('tbody tr').first();
  await see(newest, 'Order placed');
  await see(newest, 'Failed');
  await see(newest, 'Tried 8 times');
  await shoot(page, 'deliveries');
  await press(newest, 'Send it again');
  await see(newest, 'Tried 9 times');
}

async function tokens({ page, server }: Desk): Promise<void> {
  await page.goto('/admin/account');
  await press(page, 'Make a token');
  await fill(page.getByRole('dialog'), { Name: 'Bookkeeping' });
  await tick(page, 'Wallets and the ledger');
  await shoot(page, 'token-new');
  await press(page.getByRole('dialog'), 'Make a token');
  const token = await page.getByRole('textbox', { name: 'The new token' }).inputValue();
  const statusOf = async (path: string) => (await server.request('GET', `/admin/${path}`, { token })).status;
  assert.deepEqual([await statusOf('bills'), await statusOf('service-accounts')], [200, 403]);
  const row = page.getByRole('row', { name: 'Bookkeeping' });
  await see(row, 'Wallets and the ledger');
  await shoot(page, 'token-made');
  await press(page, 'I have saved it');
  await press(row, 'Revoke');
  await press(page.getByRole('dialog'), 'Revoke');
  await row.waitFor({ state: 'detached' });
  assert.equal(await statusOf('bills'), 401);
}

test('an owner opens for real money', async (t) => {
  const desk = await openDesk(t);
  await t.test('the public address comes first', () => brand(desk));
  await t.test('the test button points at a wrong key', () => merchantAccount(desk));
  await t.test('templates are kept, and an account is retired', () => templates(desk));
  await t.test('a webhook gets a secret, and needs leave for a private address', () => webhook(desk));
  await t.test('a package is given away, sold as a deal and redeemed', () => vouchers(desk));
  await t.test('an order shows what is frozen, and what was taken', () => frozenDeposit(desk));
  await t.test('a token is shown once, and does only what it may', () => tokens(desk));
  await t.test('a bill that differs is acknowledged and resolved', () => dailyBill(desk));
  await t.test('a failed delivery is sent again', () => deliveryLog(desk));
});
