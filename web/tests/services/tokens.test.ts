import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { openBusiness, refused } from '../support/business';

test('API tokens', async (t) => {
  const { server, admin, list, shopId, addShop, addRoom, guest, wait, check } = await openBusiness(t);
  async function issue(scopes: string[], more: object = {}) {
    const { id, token } = await admin<{ id: string; token: string }>('POST', 'tokens', {
      name: '报表',
      scopes,
      ...more,
    });
    const call = <T>(method: string, path: string, body?: object) =>
      server.call<T>(method, `/admin/${path}`, { body, token });
    return { id, token, call };
  }
  const member = await guest();
  const here = await member.book();
  const elsewhere = await member.book({ space_id: await addRoom(await addShop('湖滨店')) });
  const concession = { amount: 100, reason: '赔个不是' };

  await t.test('a token can do what its scopes name, and nothing else', async () => {
    const needs: Record<string, [method: string, path: string, body?: object]> = {
      view: ['GET', 'orders'],
      refund: ['POST', `orders/${here.id}/refund`, concession],
      operate: ['POST', `orders/${here.id}/extend`, { minutes: 30, charge: false, reason: '熟客' }],
      account: ['GET', 'merchant-accounts'],
      clean: ['GET', 'cleaning-tasks'],
      administer: ['GET', 'service-accounts'],
    };
    for (const scope of Object.keys(needs)) {
      const { call } = await issue([scope]);
      for (const [needed, request] of Object.entries(needs))
        await (needed === scope ? call(...request) : refused(call(...request), 403));
    }
  });

  await t.test('a token for one shop sees no other', async () => {
    const { call } = await issue(['view', 'refund'], { shop_ids: [shopId] });
    const { items } = await call<{ items: { id: string }[] }>('GET', 'orders');
    assert.deepEqual(
      items.map(({ id }) => id),
      [here.id],
    );
    await refused(call('POST', `orders/${elsewhere.id}/refund`, concession), 404);
  });

  await t.test('a token cannot widen itself', async () => {
    const { call } = await issue(['view']);
    await refused(call('POST', 'tokens', { name: '更多', scopes: ['administer'] }), 403);
    await refused(issue([]), 422, 'scopes');
    await refused(issue(['everything']), 422);
  });

  await t.test('it is shown once, does not expire, and stops working when it is revoked', async () => {
    const { id, token, call } = await issue(['view']);
    const tokens = await list<Schemas['Token']>('tokens');
    assert.deepEqual(tokens.find((each) => each.id === id)?.scopes, ['view']);
    assert.equal(tokens.find((each) => each.current)?.scopes, null);
    assert.ok(!JSON.stringify(tokens).includes(token) && !(await server.stored()).includes(token));

    await wait({ minutes: 100 * 24 * 60 });
    await call('GET', 'orders');
    await admin('DELETE', `tokens/${id}`);
    await refused(call('GET', 'orders'), 401);
  });

  await check();
});
