import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { openBusiness, refused } from '../support/business';
import { DEAL_PRICE, FOUR_HOURS, voucherDesk } from '../support/voucherDesk';

test('vouchers in a shop without access to a platform', async (t) => {
  const business = await openBusiness(t);
  const { server, owner, admin, shopId, guest, wait, check } = business;
  const { addDeal, redeem, stateOf, coupons } = voucherDesk(business);
  const deal = await addDeal('other', 'four');

  function importCodes(...rows: string[]) {
    const body = Buffer.from(['Code,Deal,Valid until', ...rows].join('\n'));
    return server.call<Schemas['ImportReport']>('POST', '/admin/imports/vouchers', { body, token: owner });
  }
  async function bookWith(code: string, stay: object = {}) {
    const member = await guest();
    const { order } = await redeem(member, await member.hold({ ...FOUR_HOURS, ...stay }), code);
    return { member, order };
  }
  /** What the platforms owe, in the ledger. */
  async function owed(): Promise<number> {
    const ledger = await admin<string>('GET', 'exports/ledger?format=csv&from=2026-11-01&to=2026-11-30');
    return ledger.split('\n').filter((row) => row.includes((DEAL_PRICE / 100).toFixed(2))).length;
  }

  await t.test('a listed code pays once, and importing it again does not renew it', async () => {
    await importCodes(`00123456,${deal.name},`);
    assert.equal(await stateOf('00123456'), 'listed');
    const before = await owed();
    assert.equal((await bookWith('00123456')).order.state, 'paid');
    assert.equal(await owed(), before + 1);
    await importCodes(`00123456,${deal.name},`);
    await refused(bookWith('00123456'), 422, 'voucher_invalid');
  });

  await t.test('cancelling lists it again, however late', async () => {
    await importCodes(`22220001,${deal.name},`);
    const { member, order } = await bookWith('22220001', { startsIn: 600 });
    await wait({ minutes: 120 });
    await member.post(`/orders/${order.id}/cancel`);
    await wait();
    assert.deepEqual([await stateOf('22220001'), await coupons(member)], ['listed', []]);
    assert.equal((await bookWith('22220001')).order.state, 'paid');
  });

  await t.test('a code lasts through its last day', async () => {
    await importCodes(`33330001,${deal.name},2026-11-03`, `33330002,${deal.name},2026-11-03`);
    await bookWith('33330001');
    await wait({ minutes: 24 * 60 });
    await assert.rejects(bookWith('33330002'), /answered 422: .*voucher_/);
  });

  await t.test('a file that names an unknown deal is refused whole', async () => {
    await refused(importCodes(`44440001,${deal.name},`, '44440002,没有这个团购,'), 422, 'invalid_rows');
    assert.equal(await stateOf('44440001'), undefined);
  });

  await t.test('a deal’s limits hold', async () => {
    const shop = await business.addShop('湖滨店');
    const limited = await addDeal('other', 'four', { limits: { shop_ids: [shop] } });
    await importCodes(`55550001,${limited.name},`);
    await refused(bookWith('55550001'), 422, 'voucher_not_applicable');
    await bookWith('55550001', { space_id: await business.addRoom(shop) });
  });

  await t.test('staff vouch once for a code that they redeemed in the platform’s app', async () => {
    const member = await guest();
    const body = { code: '66660001', deal_id: (await addDeal('meituan', 'four')).id };
    const [first, second] = [await member.hold({ ...FOUR_HOURS, startsIn: 300 }), await member.hold(FOUR_HOURS)];
    await refused(member.post(`/orders/${first.id}/vouchers`, body), 422);
    await admin('POST', `orders/${first.id}/vouchers`, body);
    assert.equal((await member.order(first.id)).state, 'paid');
    await refused(admin('POST', `orders/${second.id}/vouchers`, body), 422, 'voucher_invalid');

    await member.post(`/orders/${first.id}/cancel`);
    await wait();
    assert.deepEqual([await stateOf(body.code), (await coupons(member)).length], ['exchanged', 1]);
  });

  await t.test('only an owner sees whole codes', async () => {
    await importCodes(`88880001,${deal.name},`, `88880002,${deal.name},`);
    await bookWith('88880001');
    const { token } = await admin<{ token: string }>('POST', 'tokens', { name: '报表', scopes: ['view'] });
    const codesLike = async (q: string) =>
      (await server.call<{ items: Schemas['Voucher'][] }>('GET', `/admin/vouchers?q=${q}`, { token })).items.map(
        ({ code }) => code,
      );
    assert.deepEqual([await codesLike('88880001'), await codesLike('88880002')], [['…0001'], []]);
  });

  await t.test('guessing codes is cut short', async () => {
    const member = await guest();
    const statuses = new Set<number>();
    for (let guess = 0; guess < 40 && !statuses.has(429); guess++) {
      const body = { shop_id: shopId, code: String(77_770_000 + guess) };
      statuses.add((await server.request('POST', '/voucher-checks', { body, token: member.token })).status);
    }
    assert.deepEqual([...statuses], [422, 429]);
  });

  await check();
});
