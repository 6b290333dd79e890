import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { newWebhookSecret, startWebhookEndpoint } from '../mocks/webhook';
import { HOURLY, openBusiness, refused, tryTestButton } from '../support/business';

const RETRY_SECONDS = [5, 300, 1800, 7200, 18_000, 36_000, 36_000];

test('webhooks', async (t) => {
  const { admin, clock, shopId, addShop, addRoom, connect, guest, wait, openAlerts, check } = await openBusiness(t);

  async function subscribe(t: TestContext, events: string[], shop?: string) {
    const endpoint = await startWebhookEndpoint(t);
    const url = `${endpoint.url}/hooks?from=wuren`;
    const setup = { service: 'webhook', url, secret: endpoint.secret, events, allow_private: true };
    return { endpoint, setup, account: await connect(t, setup, shop) };
  }
  async function newOrder(space_id?: string) {
    const order = await (await guest()).hold({ space_id });
    await wait();
    return order;
  }

  await t.test('an order’s life arrives signed, and is logged', async (t) => {
    const { endpoint, account } = await subscribe(t, ['order.created', 'order.updated']);
    const member = await guest();
    const order = await member.hold();
    await wait();
    const { id: member_id } = await member.get<{ id: string }>('/me');
    const [created] = endpoint.events;
    const identity = { id: order.id, number: order.number, kind: 'booking', shop_id: shopId, member_id };
    assert.equal(created?.type, 'order.created');
    assert.equal(Date.parse(created.timestamp), clock.now());
    const unpaid = { state: 'pending_payment', total: HOURLY, paid: 0, refunded: 0, due: HOURLY };
    assert.deepEqual(created.data, { ...identity, ...unpaid });
    assert.equal(endpoint.requests[0]?.target, '/hooks?from=wuren');

    await member.pay(order);
    await wait();
    assert.equal(endpoint.events.at(-1)?.type, 'order.updated');
    assert.deepEqual(endpoint.events.at(-1)?.data, { ...identity, ...unpaid, state: 'paid', paid: HOURLY, due: 0 });
    await member.post(`/orders/${order.id}/cancel`);
    await wait();
    assert.ok(endpoint.events.some(({ data }) => data.state === 'refunded' && data.refunded === HOURLY));

    assert.equal(new Set(endpoint.events.map(({ id }) => id)).size, endpoint.requests.length);
    assert.deepEqual(
      (await account.deliveries()).map(({ audience, state, order_number }) => [audience, state, order_number]),
      endpoint.events.map(() => ['webhook', 'sent', order.number]),
    );
  });

  await t.test('an endpoint for alerts gets alerts alone', async (t) => {
    const { endpoint } = await subscribe(t, ['alert.raised', 'alert.resolved']);
    const member = await guest();
    const order = await member.book({ startsIn: 0 });
    await member.post(`/orders/${order.id}/call-service`, {});
    await wait();
    const id = (await openAlerts('service_called'))[0]?.id;
    await admin('POST', `alerts/${id}/resolve`);
    await wait();
    const data = { id, kind: 'service_called', shop_id: shopId, order_id: order.id };
    assert.deepEqual(
      endpoint.events.map((event) => [event.type, event.data]),
      ['alert.raised', 'alert.resolved'].map((type) => [type, data]),
    );
  });

  await t.test('a shop’s endpoint hears of that shop alone', async (t) => {
    const shop = await addShop('湖滨店');
    const { endpoint } = await subscribe(t, ['order.created'], shop);
    await newOrder();
    const { id } = await newOrder(await addRoom(shop));
    assert.deepEqual(
      endpoint.events.map(({ data }) => data.id),
      [id],
    );
  });

  await t.test('a lost answer brings the same event again', async (t) => {
    const { endpoint, account } = await subscribe(t, ['order.created']);
    endpoint.fail('drop');
    await newOrder();
    await wait({ seconds: 5 });
    assert.deepEqual(endpoint.events, [endpoint.events[0], endpoint.events[0]]);
    const [delivery] = await account.deliveries();
    assert.deepEqual([delivery?.state, delivery?.attempts], ['sent', 2]);
    await wait({ seconds: 55 });
  });

  await t.test('it is tried eight times under one id, then alerts staff, who can send it again', async (t) => {
    const { endpoint, account } = await subscribe(t, ['order.created']);
    endpoint.answerWith({ status: 503 });
    await newOrder();
    for (const [retries, seconds] of RETRY_SECONDS.entries()) {
      await wait({ seconds: seconds - 1 });
      assert.equal(endpoint.events.length, retries + 1);
      await wait({ seconds: 1 });
      assert.equal(endpoint.events.length, retries + 2);
    }
    await wait({ seconds: 55 });
    const [failed] = await account.deliveries();
    assert.deepEqual([failed?.state, failed?.attempts], ['failed', 8]);
    assert.match(failed?.error ?? '', /503/);
    assert.equal((await openAlerts('service_failed')).length, 1);

    endpoint.answerWith({ status: 200 });
    await admin('POST', `deliveries/${failed?.id}/retry`);
    await wait();
    assert.equal((await account.deliveries())[0]?.state, 'sent');
    assert.equal(new Set(endpoint.events.map((event) => JSON.stringify(event))).size, 1);
    await refused(admin('POST', `deliveries/${failed?.id}/retry`), 409);
  });

  await t.test('a redirect is a failure, and is not followed', async (t) => {
    const { endpoint, account } = await subscribe(t, ['order.created']);
    const target = await startWebhookEndpoint(t);
    endpoint.answerWith({ status: 307, headers: { Location: target.url } });
    await newOrder();
    assert.match((await account.deliveries())[0]?.error ?? '', /307/);
    assert.deepEqual(target.requests, []);
  });

  await t.test('a private address is refused unless the owner allows it', async (t) => {
    const { endpoint, setup, account } = await subscribe(t, ['order.created']);
    await refused(account.change({ allow_private: false }), 422, 'setup.url');

    const url = setup.url.replace('127.0.0.1', 'localhost');
    await account.change({ url, allow_private: false });
    assert.equal((await account.test()).ok, false);
    await newOrder();
    assert.ok((await account.deliveries())[0]?.error);
    assert.deepEqual(endpoint.requests, []);

    await account.change({ url });
    assert.equal((await account.test()).ok, true);
    // The connection that was allowed must not be used again once it is not.
    await account.change({ url, allow_private: false });
    assert.equal((await account.test()).ok, false);
    assert.equal(endpoint.requests.length, 1);
  });

  await t.test('the test button sends a signed event, and a weak secret is not saved', async (t) => {
    const { endpoint, account } = await subscribe(t, ['order.created']);
    await tryTestButton(account, [[{ secret: newWebhookSecret() }]]);
    assert.deepEqual(
      endpoint.events.map(({ type }) => type),
      ['test'],
    );
    for (const secret of ['plain words', newWebhookSecret(8)])
      await refused(account.change({ secret }), 422, 'setup.secret');
  });

  await check();
});
