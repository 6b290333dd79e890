// One suite that each platform's vouchers must pass.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { DOUYIN_SETUP, startDouyin } from '../mocks/douyin';
import type { Mock } from '../mocks/http';
import { groupOf, MEITUAN_SETUP, startMeituan } from '../mocks/meituan';
import { Clock, HOURLY, openBusiness, PACKAGES, refused, tryTestButton, type Business } from '../support/business';
import { DEAL_PRICE, FOUR_HOURS, voucherDesk } from '../support/voucherDesk';

const DEALS = { four: '4004', two: '2002', unmapped: '9009' };

interface Platform {
  setup: { service: string };
  mock: Mock & { sell(deal: string): string; isConsumed(code: string): boolean };
  /** Parts of the paths that consume a voucher and reverse that. */
  paths: { consume: string; reverse: string };
  reversibleMinutes: number;
  mistakes: Parameters<typeof tryTestButton>[1];
}

async function sharedSuite(t: TestContext, business: Business, platform: Platform) {
  const { setup, mock, paths, reversibleMinutes } = platform;
  const { admin, clock, shopId, guest, wait } = business;
  const desk = voucherDesk(business);
  const { redeem, stateOf, coupons } = desk;
  const account = await business.connect(t, setup, shopId);
  for (const code of ['four', 'two'] as const) await desk.addDeal(setup.service, code, { platform_id: DEALS[code] });

  /** A guest with a voucher for four hours, who holds such a booking. */
  async function shopper(stay: object = {}) {
    const member = await guest();
    return { member, code: mock.sell(DEALS.four), order: await member.hold({ ...FOUR_HOURS, ...stay }) };
  }
  const expectVoucher = async (code: string, state: string, consumed: boolean) =>
    assert.deepEqual([await stateOf(code), mock.isConsumed(code)], [state, consumed]);
  /** The platform acts on the next consumption, but nothing more is heard from it until it recovers. */
  function goSilent(): void {
    const before = mock.seen(paths.consume).length;
    mock.fail('drop', paths.consume);
    mock.fail('error', () => mock.seen(paths.consume).length > before, Infinity);
  }

  await t.test('the test button finds each mistake', () => tryTestButton(account, platform.mistakes));

  await t.test('a voucher is checked for nothing, and then pays for its package', async () => {
    const { member, code, order } = await shopper();
    const offer = await member.post<{ package: string }>('/voucher-checks', { shop_id: shopId, code });
    assert.deepEqual([offer.package, mock.isConsumed(code)], ['four', false]);

    const paid = (await redeem(member, order, ` ${code}\n`)).order;
    assert.deepEqual([paid.state, paid.total, paid.due], ['paid', 0, 0]);
    assert.equal(paid.lines.find(({ kind }) => kind === 'discount')?.amount, -PACKAGES.four.price);
    await expectVoucher(code, 'used', true);
    assert.equal((await desk.find(code))?.price, DEAL_PRICE);
  });

  await t.test('what the package does not cover is still due', async () => {
    const { member, code, order } = await shopper({ minutes: 300, persons: 2, extras: ['tea'] });
    const rest = (await redeem(member, order, code)).order;
    assert.deepEqual([rest.state, rest.due], ['pending_payment', HOURLY + 2000]);
    await member.pay(order);
    assert.equal((await member.order(order.id)).state, 'paid');
  });

  await t.test('a second voucher cannot pay for the same time, but can for an extension', async () => {
    const { member, code, order } = await shopper({ extras: ['tea'] });
    await redeem(member, order, code);
    const second = mock.sell(DEALS.four);
    await refused(redeem(member, order, second), 422, 'voucher_not_applicable');
    await member.pay(order);
    await refused(redeem(member, order, second), 422, 'voucher_not_applicable');
    assert.equal(mock.isConsumed(second), false);

    await member.post(`/orders/${order.id}/extend`, { minutes: 240 });
    const extended = (await redeem(member, order, second)).order;
    assert.deepEqual([extended.due, extended.total, extended.pending_change], [0, 1000, null]);
    assert.equal(Date.parse(extended.end) - Date.parse(order.end), 240 * 60_000);
    await expectVoucher(second, 'used', true);

    await member.post(`/orders/${order.id}/cancel`);
    await wait();
    for (const each of [code, second]) await expectVoucher(each, 'reversed', false);
  });

  await t.test('it covers its own minutes of a longer extension, and goes back if that is dropped', async () => {
    const member = await guest();
    const [order, code] = [await member.book(), mock.sell(DEALS.two)];
    await member.post(`/orders/${order.id}/extend`, { minutes: 180 });
    assert.equal((await redeem(member, order, code)).order.due, HOURLY);
    await member.post(`/orders/${order.id}/drop-change`);
    await wait();
    await expectVoucher(code, 'reversed', false);
    const { total, due, end } = await member.order(order.id);
    assert.deepEqual([total, due, end], [HOURLY, 0, order.end]);
  });

  await t.test('a wrong package, an unknown deal or another’s order consumes nothing', async () => {
    const { member, code, order } = await shopper();
    const before = mock.seen(paths.consume).length;
    await refused(redeem(member, order, mock.sell(DEALS.two)), 422, 'voucher_not_applicable');
    await refused(redeem(member, await member.hold({ minutes: 240 }), code), 422, 'voucher_not_applicable');
    await refused(redeem(member, order, mock.sell(DEALS.unmapped)), 422, 'voucher_not_offered');
    await refused(redeem(member, order, '1234567890'), 422, 'voucher_invalid');
    await refused(redeem(await guest(), order, code), 404);
    assert.equal(mock.seen(paths.consume).length, before);
  });

  await t.test('nor does a slot that somebody else has taken', async () => {
    const { member, code, order } = await shopper();
    await wait({ minutes: 6 });
    await (await guest()).book({ space_id: order.space_id });
    await assert.rejects(redeem(member, order, code), /answered (409|422)/);
    assert.equal(mock.isConsumed(code), false);
  });

  await t.test('a code pays once, even when two guests send it together', async () => {
    const [first, second] = [await shopper(), await shopper()];
    const tries = await Promise.allSettled([first, second].map((each) => redeem(each.member, each.order, first.code)));
    assert.deepEqual(tries.map(({ status }) => status).sort(), ['fulfilled', 'rejected']);
    const late = await shopper();
    await refused(redeem(late.member, late.order, first.code), 422, 'voucher_invalid');
    await wait();
    const states = await Promise.all(
      [first, second].map(async (each) => (await each.member.order(each.order.id)).state),
    );
    assert.deepEqual(states.sort(), ['paid', 'pending_payment']);
    assert.ok(mock.isConsumed(first.code));
  });

  await t.test('a platform that is down costs the guest nothing', async () => {
    const { member, code, order } = await shopper();
    mock.fail('error', '', Infinity);
    await refused(redeem(member, order, code), 503, 'service_unavailable');
    mock.recover();
    assert.equal((await redeem(member, order, code)).order.state, 'paid');
  });

  for (const [fault, what] of [
    ['drop', 'after'],
    ['error', 'before'],
  ] as const)
    await t.test(`a call that fails ${what} the platform acted still pays for the booking`, async () => {
      const { member, code, order } = await shopper();
      mock.fail(fault, paths.consume);
      await redeem(member, order, code);
      await wait({ minutes: 1 });
      await expectVoucher(code, 'used', true);
      assert.equal((await member.order(order.id)).state, 'paid');
    });

  await t.test('if the hold ends while the platform is silent, the guest gets the voucher back', async () => {
    const { member, code, order } = await shopper();
    goSilent();
    assert.equal((await redeem(member, order, code)).voucher.state, 'consuming');
    await wait({ minutes: 6 });
    await (await guest()).book({ space_id: order.space_id });
    await expectVoucher(code, 'consuming', true);

    mock.recover();
    for (const minutes of [1, 1, 1]) await wait({ minutes });
    await expectVoucher(code, 'reversed', false);
    assert.equal((await member.order(order.id)).state, 'expired');
  });

  await t.test('if the guest pays while the platform is silent, they do not pay twice', async () => {
    const { member, code, order } = await shopper();
    goSilent();
    await redeem(member, order, code);
    await member.pay(order);
    mock.recover();
    for (const minutes of [1, 1]) await wait({ minutes });
    const { paid, refunded, state } = await member.order(order.id);
    assert.deepEqual([state, paid - refunded], ['paid', mock.isConsumed(code) ? 0 : PACKAGES.four.price]);
  });

  await t.test('cancelling in time reverses it, and it can be used again', async () => {
    const { member, code, order } = await shopper({ startsIn: 300 });
    await redeem(member, order, code);
    await wait({ minutes: reversibleMinutes - 1 });
    await member.post(`/orders/${order.id}/cancel`);
    await wait();
    await expectVoucher(code, 'reversed', false);
    assert.deepEqual(await coupons(member), []);

    assert.equal((await redeem(member, await member.hold(FOUR_HOURS), code)).order.state, 'paid');
    assert.ok(mock.isConsumed(code));
  });

  await t.test('a hold that ends with the rest unpaid reverses it', async () => {
    const { member, code, order } = await shopper({ extras: ['tea'] });
    await redeem(member, order, code);
    await wait({ minutes: 6 });
    await expectVoucher(code, 'reversed', false);
  });

  await t.test('a reversal whose answer is lost gives no coupon as well', async () => {
    const { member, code, order } = await shopper();
    await redeem(member, order, code);
    mock.fail('drop', paths.reverse);
    await member.post(`/orders/${order.id}/cancel`);
    for (const minutes of [0, reversibleMinutes + 1]) await wait({ minutes });
    await expectVoucher(code, 'reversed', false);
    assert.deepEqual(await coupons(member), []);
  });

  await t.test('cancelling later gives a coupon that pays for that package and no other', async () => {
    const { member, code, order } = await shopper({ startsIn: 300 });
    await redeem(member, order, code);
    await wait({ minutes: reversibleMinutes + 1 });
    await member.post(`/orders/${order.id}/cancel`);
    await wait();
    await expectVoucher(code, 'exchanged', true);
    const [coupon, ...others] = await coupons(member);
    assert.deepEqual([coupon?.benefit, others], [{ type: 'package', package: 'four' }, []]);

    const coupon_id = coupon?.id;
    await refused(member.hold({ package: 'two', minutes: 120, coupon_id }), 422, 'coupon_not_applicable');
    const again = await member.hold({ ...FOUR_HOURS, coupon_id });
    assert.deepEqual([again.state, again.total], ['paid', 0]);
  });

  await t.test('a change of time keeps it', async () => {
    const { member, code, order } = await shopper();
    await redeem(member, order, code);
    const stay = { space_id: order.space_id, package: 'four', start: clock.in(600), end: clock.in(840) };
    const changed = await member.post<typeof order>(`/orders/${order.id}/change`, stay);
    assert.deepEqual([Date.parse(changed.start), changed.total, changed.due], [Date.parse(stay.start), 0, 0]);
    await wait();
    await expectVoucher(code, 'used', true);
  });

  await t.test('one that paid for an extension is worth no more in another room', async () => {
    const member = await guest();
    const [order, code] = [await member.book(), mock.sell(DEALS.two)];
    await member.post(`/orders/${order.id}/extend`, { minutes: 120 });
    await redeem(member, order, code);
    async function quoteIn(packages: object[]) {
      const { id: rate_plan_id } = await admin('POST', 'rate-plans', { name: '贵宾', hourly: 5 * HOURLY, packages });
      const room = { shop_id: shopId, name: rate_plan_id, kind: 'tea', capacity: 6, rate_plan_id };
      const stay = { space_id: (await admin('POST', 'spaces', room)).id, start: clock.in(600), end: clock.in(720) };
      return (await member.post(`/orders/${order.id}/change-quote`, stay)).total;
    }
    assert.equal(await quoteIn([PACKAGES.two]), 8 * HOURLY);
    assert.equal(await quoteIn([]), 10 * HOURLY);
  });

  await t.test('a visit that is over keeps it', async () => {
    const { member, code, order } = await shopper({ startsIn: 0 });
    await redeem(member, order, code);
    await member.post(`/orders/${order.id}/open`, {});
    await wait({ minutes: 5 });
    const { state, total } = await member.post(`/orders/${order.id}/finish`);
    await wait();
    assert.deepEqual([state, total], ['completed', 0]);
    await expectVoucher(code, 'used', true);
  });

  await t.test('staff redeem one for a guest', async () => {
    const { code, order } = await shopper();
    const answer = await admin<{ order: Schemas['Order'] }>('POST', `orders/${order.id}/vouchers`, { code });
    assert.equal(answer.order.state, 'paid');
    await expectVoucher(code, 'used', true);
  });

  return { ...desk, shopper };
}

test('Meituan’s vouchers', async (t) => {
  const clock = new Clock();
  const mock = await startMeituan(t, clock.now);
  const business = await openBusiness(t, { meituan: mock }, { clock });
  const { addDeal, redeem, shopper } = await sharedSuite(t, business, {
    setup: MEITUAN_SETUP,
    mock,
    paths: { consume: '/consume', reverse: '/reverseconsume' },
    reversibleMinutes: 10,
    mistakes: [[{ sign_key: 'wrong' }, 'sign_key'], [{ developer_id: '1' }], [{ auth_token: 'wrong' }, 'auth_token']],
  });

  await t.test('a deal can be named by its group', async () => {
    await addDeal('meituan', 'four', { platform_id: String(groupOf('5005')) });
    const { member, order } = await shopper();
    assert.equal((await redeem(member, order, mock.sell('5005'))).order.state, 'paid');
  });

  await business.check();
});

test('Douyin’s vouchers', async (t) => {
  const clock = new Clock();
  const mock = await startDouyin(t, clock.now);
  const business = await openBusiness(t, { douyin: mock, 'douyin-link': mock.links }, { clock });
  const { redeem, shopper } = await sharedSuite(t, business, {
    setup: DOUYIN_SETUP,
    mock,
    paths: { consume: '/verify/', reverse: '/cancel/' },
    reversibleMinutes: 60,
    mistakes: [[{ client_key: 'wrong' }], [{ client_secret: 'wrong' }], [{ poi_id: '1' }]],
  });

  await t.test('a scanned link is the same voucher as its code', async () => {
    const { member, code, order } = await shopper();
    assert.equal((await redeem(member, order, mock.linkOf(code))).order.state, 'paid');
    const other = await shopper();
    await refused(redeem(other.member, other.order, code), 422, 'voucher_invalid');
  });

  await t.test('a link to another host is not opened', async () => {
    const { member, code, order } = await shopper();
    const before = mock.links.requests.length;
    const link = mock.linkOf(code).replace('https://v.douyin.com', mock.links.url);
    await refused(redeem(member, order, link), 422, 'voucher_invalid');
    assert.equal(mock.links.requests.length, before);
  });

  await t.test('an access token that has expired is replaced', async () => {
    const { member, code, order } = await shopper();
    mock.expireTokens();
    assert.equal((await redeem(member, order, code)).order.state, 'paid');
  });

  await business.check();
});
