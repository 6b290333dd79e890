import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { LANGUAGES, openPage } from './support/browser';
import { showCamera } from './support/camera';
import { follow, see, seeGone, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { CUP, openStore } from './support/store';
import { at } from './support/teaHouse';
import { hire, worker } from './workSupport';

const TICKETS = '**/api/v1/tickets/*';
const BUY = 'Buy now for ¥9.90';

/** A real queue is through in milliseconds, so this holds a guest without push in it. `news` is the ticket's state. */
function answerTickets(page: Page, news: Partial<Schemas['TicketView']>) {
  return page.route(TICKETS, async (route) => {
    const { ticket, sale_id } = (await (await route.fetch()).json()) as Schemas['TicketView'];
    await route.fulfill({ json: { ticket, sale_id, state: 'queued', ...news } });
  });
}

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];

  test(`a queued purchase is won by push, paid for and handed over by staff (${language})`, async (t) => {
    const store = await openStore(t, language);
    const { server, page, openSale, rivalOrders, signIn, shoot } = store;
    const saleId = await openSale({ strategy: 'queue', starts_at: at('09:05') });
    await page.route(TICKETS, (route) => route.abort());
    await signIn();
    await page.goto('/');
    await see(page, say('距开抢 5:00', 'Starts in 5:00'));
    await shoot('home-with-sale');
    await follow(page, CUP);
    await page.getByRole('timer').getByText('5:00', { exact: true }).waitFor();
    assert.ok(await page.getByRole('button', { name: say('等待开抢', 'Wait for the start') }).isDisabled());
    await shoot('sale-upcoming');

    await server.moveClock(at('09:05'));
    await see(page, say('还剩 3 件', '3 left'));
    await rivalOrders(`/sales/${saleId}/purchases`, {});
    await see(page, say('还剩 2 件', '2 left'));
    await shoot('sale-running');
    const stale = say('剩余数量可能有变', 'what is left may have changed');
    await page.route(`**/api/v1/sales/${saleId}`, (route) => route.abort());
    await see(page, stale);
    await shoot('sale-stale');
    await page.unroute(`**/api/v1/sales/${saleId}`);
    await seeGone(page, stale);
    await tap(page, say('立即抢购 ¥9.90', BUY));
    await see(page, say('抢到了！', 'You got it!'));
    await shoot('sale-won');
    await tap(page, words.pay('¥9.90'));
    const card = page.getByRole('region', { name: say('向店员出示取货码', 'Show this code to staff') });
    await card.getByRole('img').waitFor();
    await shoot('sale-code');

    const staff = worker(await openPage(t, server, { screen: 'phone', language }), 'work', language);
    await showCamera(staff.page, { qr_code: await card.getByText(/^[\d ]{8,}$/).innerText() });
    await staff.signIn(await hire(store, 'manager'));
    await staff.visit('/fulfilment');
    await staff.press('扫取货码|Scan a code');
    await staff.press('确认交付|Confirm handover');
    await page
      .getByRole('region', { name: say('已取货', 'Collected') })
      .getByText(CUP)
      .waitFor();

    await page.goto(`/sales/${saleId}`);
    await see(page, say('已达限购数量', 'You have reached the limit'));
    await shoot('sale-had');
    await server.run('check');
  });
}

test('without push, a place in the queue outlasts leaving the page, and its result comes by polling', async (t) => {
  const { page, openSale, signIn, shoot } = await openStore(t, 'en');
  await page.routeWebSocket(/\/ws/, (socket) => socket.close());
  await answerTickets(page, { position: 13 });
  await signIn();
  await page.goto(`/sales/${await openSale({ strategy: 'queue', per_member: 2 })}`);
  await tap(page, BUY);
  await see(page, '12 people ahead of you');
  await shoot('sale-queued');
  await answerTickets(page, { state: 'failed', code: 'retry' });
  await see(page, 'Sorry, we lost your place in the queue');
  await shoot('sale-lost-place');

  await answerTickets(page, { position: 1 });
  await tap(page, BUY);
  await see(page, 'You are next');
  await page.goto('/');
  await see(page, 'You are in the queue for a flash sale');
  await page.unrouteAll({ behavior: 'wait' });
  await see(page, 'You got it! Your flash sale order is in.');
  await shoot('sale-reminder');
  await page.getByRole('link', { name: 'View', exact: true }).click();
  await see(page, 'Pay ¥9.90');
  await seeGone(page, 'Your flash sale order is in');
});

test('a sale says why it refuses: too busy, sold out, banned and stopped', async (t) => {
  const { server, page, create, openSale, rivalOrders, signIn, shoot } = await openStore(t, 'en');
  const saleId = await openSale({ stock: 1 });
  const purchases = `**/sales/${saleId}/purchases`;
  /** Something happens between the guest's tap and its arrival at the server. */
  async function buyJustAfter(event: () => Promise<unknown>): Promise<void> {
    await page.route(purchases, (route) => event().then(() => route.continue()), { times: 1 });
    await tap(page, BUY);
  }
  const token = await signIn();
  await page.goto(`/sales/${saleId}`);

  const keys = new Set<string | undefined>();
  await page.route(purchases, (route) => {
    keys.add(route.request().headers()['idempotency-key']);
    return route.fulfill({ status: 503, json: { status: 503, code: 'busy', detail: '' } });
  });
  await tap(page, BUY);
  await see(page, 'We are trying again for you');
  await see(page, 'Too many people are buying');
  assert.equal(keys.size, 1, 'Every try is the same purchase.');
  await page.unroute(purchases);

  await buyJustAfter(() => rivalOrders(`/sales/${saleId}/purchases`, {}));
  await see(page, 'Others got there first');
  await see(page, 'All taken for now');
  await shoot('sale-sold-out');
  await server.moveClock(at('09:16'));
  await see(page, '1 left');
  await seeGone(page, 'Others got there first');

  const { id } = await server.call<Schemas['MemberRecord']>('GET', '/me', { token });
  await buyJustAfter(() => create(`members/${id}/ban`, { reason: '多次损坏设施' }));
  await see(page, 'Your account cannot place orders');
  await buyJustAfter(() => create(`sales/${saleId}/stop`, {}));
  await see(page, 'The sale ended before your turn');
  await see(page, 'The shop stopped this sale');
  await shoot('sale-stopped');
});

test('coupons from a sale go into the account, up to the limit', async (t) => {
  const { server, page, create, openSale, signIn, shoot } = await openStore(t, 'zh');
  const benefit = { type: 'amount_off', amount: 2000, minimum: 6000 };
  const offer = await create('coupon-offers', { name: '满 60 减 20', benefit, valid_days: 30 });
  const item = { type: 'coupon', offer_id: offer.id } as const;
  const saleId = await openSale({ name: '1 元抢 20 元券', price: 100, stock: 50, per_member: 3, item });
  const token = await signIn();
  await page.goto(`/sales/${saleId}`);
  for (const button of ['增加', '增加']) await tap(page, button);
  await shoot('sale-coupon');
  // The guest's other phone.
  await page.route(
    '**/purchases',
    (route) => server.call('POST', `/sales/${saleId}/purchases`, { body: {}, token }).then(() => route.continue()),
    { times: 1 },
  );
  await tap(page, '立即抢购 ¥3');
  await see(page, '超过了限购数量');
  await shoot('sale-limit');
  for (const button of ['立即抢购 ¥2', WORDS.zh.pay('¥2')]) await tap(page, button);
  await see(page, '已存入您的账户');
  await shoot('sale-coupon-bought');
  await tap(page, '查看优惠券');
  const coupons = page.getByRole('heading', { name: '满 60 减 20' });
  await coupons.first().waitFor();
  assert.equal(await coupons.count(), 2);
});
