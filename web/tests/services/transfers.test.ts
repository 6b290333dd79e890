// Paying out what a member has earned by selling scrap.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { calling, startAlipay } from '../mocks/alipay';
import { openidOf, WECHAT_SETUP, type WechatApp } from '../mocks/wechatApps';
import { startWechatPay } from '../mocks/wechatPay';
import { IDENTITIES } from '../mocks/wechatPayKeys';
import { packageOf, RECYCLING_SCENE } from '../mocks/wechatPayTransfers';
import { assertHas, openTill, type Till } from '../support/till';

const HOME = { lat: 39.915, lng: 116.404 };
const AMOUNT = 1500;

/** Returns what makes a member with earnings, who withdraws them with this request. */
async function openStation({ server, admin, addGuest }: Till, request: object) {
  const { id: shop_id } = await admin('POST', 'shops', {
    name: '东城回收站',
    timezone: 'Asia/Shanghai',
    location: HOME,
  });
  await admin('PUT', `shops/${shop_id}/pickup-terms`, {});
  const { id: material_id } = await admin('POST', 'materials', { name: '废铜', price_per_kg: 4500 });
  const phone = '13700137000';
  const { id: collector_id } = await admin('POST', 'collectors', { shop_id, name: '王师傅', phone });
  const { token } = await server.call<{ token: string }>('POST', '/sandbox/members', { body: { phone } });

  return async (apps: WechatApp[] = []) => {
    const guest = await addGuest(apps);
    const { id } = await guest.call<{ id: string }>('POST', '/pickups', {
      address: '东华门小区 3 号楼',
      location: HOME,
    });
    await admin('POST', `orders/${id}/assign`, { collector_id });
    await server.call('POST', `/orders/${id}/weigh`, { body: { items: [{ material_id, grams: 1000 }] }, token });
    await guest.call('POST', `/orders/${id}/confirm`);
    const withdraw = (changes: object = {}) =>
      server.request<Schemas['Problem']>('POST', '/transfers', {
        body: { amount: AMOUNT, ...request, ...changes },
        token: guest.token,
      });
    const has = async (expected: Record<string, unknown>) =>
      assertHas((await guest.call<{ items: Schemas['Transfer'][] }>('GET', '/transfers')).items[0], expected);
    return { ...guest, withdraw, has };
  };
}

test('withdrawing to WeChat', async (t) => {
  const provider = await startWechatPay(t);
  const { transfers } = provider.books;
  const till = await openTill(t, provider, { transfer_scene_id: RECYCLING_SCENE });
  const { pass, soon, scenario } = till;
  const addSeller = await openStation(till, { provider: 'wechat_pay', scene: 'wechat' });
  const latest = () => transfers.at(-1) ?? assert.fail('WeChat Pay has no transfer.');
  const confirmation = () => ({
    merchant_id: IDENTITIES.main.merchant_id,
    app_id: WECHAT_SETUP.official.app_id,
    package: packageOf(latest()),
  });

  await scenario('it needs the member’s WeChat', async () => {
    const { status, body } = await (await addSeller()).withdraw();
    assert.deepEqual([status, body.code], [409, 'wechat_required']);
  });

  await scenario('the money goes once the member has confirmed', async () => {
    const seller = await addSeller(['official']);
    assertHas(await seller.withdraw(), { status: 201 });
    for (const minutes of [0, 2]) {
      await pass(minutes);
      await seller.has({ state: 'sending', confirmation: confirmation() });
    }
    assertHas(latest(), { amount: AMOUNT, payee: openidOf('official', seller.user) });
    latest().state = 'succeeded';
    assertHas(await provider.notifyTransfer(latest(), till.account.notice_url ?? ''), { status: 200 });
    await pass();
    await seller.has({ state: 'succeeded', confirmation: null });
  });

  await scenario('one that was made and not answered is made once, and can still be confirmed', async () => {
    const [seller, before] = [await addSeller(['official']), transfers.length];
    provider.fail('drop', ({ path }) => path.endsWith('/transfer-bills'));
    await seller.withdraw();
    await soon(() => seller.has({ confirmation: confirmation() }));
    latest().state = 'succeeded';
    await soon(() => seller.has({ state: 'succeeded' }));
    assert.equal(transfers.length, before + 1);
  });

  await scenario('one that lapses or is refused goes to staff', async () => {
    const [lapsing, refused] = [await addSeller(['official']), await addSeller(['official'])];
    await lapsing.withdraw();
    await pass();
    latest().state = 'failed';
    provider.books.allowsTransfers = false;
    await refused.withdraw();
    for (const seller of [lapsing, refused]) await soon(() => seller.has({ state: 'unsent', confirmation: null }));
    assert.equal((await till.alerts()).filter(({ kind }) => kind === 'transfer_unsent').length, 2);
  });

  await till.close({ billed: false });
});

test('withdrawing to Alipay', async (t) => {
  const provider = await startAlipay(t, { certificates: true });
  const { transfers } = provider.books;
  const till = await openTill(t, provider, { transfers: true });
  const { soon, scenario } = till;
  const addSeller = await openStation(till, {
    provider: 'alipay',
    payee: { account: '13800138000', name: '测试用户' },
  });

  await scenario('it needs a payee', async () => {
    assertHas(await (await addSeller()).withdraw({ payee: undefined }), { status: 422 });
  });

  await scenario('the money goes once, even if Alipay does not answer', async () => {
    for (const faults of [0, 1]) {
      const seller = await addSeller();
      provider.fail('drop', calling('fund.trans.uni.transfer'), faults);
      assertHas(await seller.withdraw(), { status: 201 });
      await soon(() => seller.has({ state: 'succeeded' }));
      assert.equal(transfers.length, faults + 1);
      assertHas(transfers.at(-1), { amount: AMOUNT, payee: '测试用户 13800138000' });
    }
  });

  await scenario('one to a payee whom Alipay does not know goes to staff', async () => {
    const seller = await addSeller();
    provider.books.allowsTransfers = false;
    await seller.withdraw();
    await soon(() => seller.has({ state: 'unsent' }));
  });

  await till.close({ billed: false });
});
