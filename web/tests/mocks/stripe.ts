// Stripe's API. Its own SDK signs the events and names the version.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import Stripe from 'stripe';
import { Books, digits, MERCHANTS, type Merchant, type Trade } from './books';
import { startMock, type MockRequest, type Reply } from './http';
import { post, type Provider } from './provider';
import { intentId, paymentIntent, refundObject, session, stripeBill } from './stripeObjects';
import { refuse, stripeRoutes } from './stripeRoutes';

const keysOf = (name: string) => ({
  secret_key: `sk_test_mockKeyOf${name}`,
  webhook_secret: `whsec_mockSecretOf${name}`,
});

export async function startStripe(t: TestContext): Promise<Provider> {
  const books = new Books();
  const endpoints = new Map<Merchant, string>();
  const routes = stripeRoutes(books, endpoints);
  const replays = new Map<string, { request: string; reply: Reply }>();
  const linesOf = (date: string) => books.lines('main', Date.parse(date), { returnsFees: false });

  function route(merchant: Merchant, { method, path, query, body }: MockRequest): Reply {
    const fields = Object.fromEntries([...query, ...new URLSearchParams(body)]);
    for (const [pattern, answer] of Object.entries(routes)) {
      const match = new RegExp(`^${pattern.replace('*', '([^/]+)')}$`).exec(`${method} ${path}`);
      if (match) return answer({ merchant, id: match[1] ?? '', fields });
    }
    assert.fail('Stripe has no such route.');
  }

  function handle(request: MockRequest): Reply {
    const { method, target, headers, body } = request;
    assert.equal(headers['stripe-version'], Stripe.API_VERSION);
    const merchant = MERCHANTS.find((name) => headers.authorization === `Bearer ${keysOf(name).secret_key}`);
    if (!merchant) return refuse(401, undefined, 'Invalid API Key provided: sk_test_****');
    if (body) assert.match(headers['content-type'] ?? '', /^application\/x-www-form-urlencoded/);
    const key = headers['idempotency-key'];
    if (/\/(sessions|refunds)$/.test(target) && method === 'POST') assert.ok(key, 'A retry would make a second one.');
    if (method === 'GET' || !key) return route(merchant, request);

    assert.ok(key.length <= 255, 'The Idempotency-Key is too long.');
    const first = replays.get(merchant + key) ?? { request: target + body, reply: route(merchant, request) };
    assert.equal(target + body, first.request, 'An Idempotency-Key was used again with other parameters.');
    replays.set(merchant + key, first);
    return first.reply;
  }

  function send(trade: Trade, type: Stripe.Event.Type, object: object, signer: string = trade.merchant) {
    const event = { id: `evt_${digits()}`, object: 'event', api_version: Stripe.API_VERSION, type, data: { object } };
    const payload = JSON.stringify(event, null, 2);
    const sign = (name: string) =>
      Stripe.webhooks.generateTestHeaderString({ payload, secret: keysOf(name).webhook_secret });
    // While a secret is being replaced, events carry a signature by each.
    const header = sign(signer).replace(',', `,${sign('former').split(',')[1]},`);
    return post(trade.noticeUrl, { 'Content-Type': 'application/json', 'Stripe-Signature': header }, payload);
  }

  return {
    ...(await startMock(t, handle)),
    name: 'stripe',
    books,
    setup: (merchant) => ({ service: 'stripe', ...keysOf(merchant), freezes: false }),
    freezing: { freezes: true },
    mistakes: () => ({ secret_key: keysOf('stranger').secret_key }),
    register: (merchant, noticeUrl) => void endpoints.set(merchant, noticeUrl),
    calls: {
      start: ({ path }) => path.endsWith('/sessions'),
      refund: ({ method, path }) => method === 'POST' && path.endsWith('/refunds'),
      capture: '/capture',
    },
    async open(checkout) {
      assert.ok(checkout.type === 'redirect');
      return (
        books.trades.find(({ id }) => checkout.url.endsWith(id)) ?? assert.fail(`Stripe did not make ${checkout.url}`)
      );
    },
    async notify(trade, { amount, forged } = {}) {
      const signer = forged ? 'stranger' : undefined;
      const completed = await send(trade, 'checkout.session.completed', session(trade, { amount }), signer);
      if (!trade.freezes || completed.status !== 200) return completed;
      return send(trade, 'payment_intent.amount_capturable_updated', paymentIntent(trade, amount), signer);
    },
    notifyRefund(trade) {
      const refund = trade.refunds.at(-1) ?? assert.fail('It has no refund.');
      return send(trade, refund.state === 'failed' ? 'refund.failed' : 'refund.updated', refundObject(trade, refund));
    },
    transactionId: intentId,
    lines: linesOf,
    bill: (date) => stripeBill(linesOf(date)),
  };
}
