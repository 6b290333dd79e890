// Stripe's Checkout, captures, refunds and balance.
import assert from 'node:assert/strict';
import { DAY, MINUTE, type Books, type Merchant, type Trade } from './books';
import { json, type Reply } from './http';
import { conform, text } from './shape';
import { balanceTransaction, intentId, paymentIntent, payout, refundObject, session, sessionId } from './stripeObjects';

type Fields = Record<string, string>;

export interface Call {
  merchant: Merchant;
  /** The part of the path that the route has as `*`. */
  id: string;
  fields: Fields;
}

const COUNT = /^[1-9]\d*$/;
const LINK = /^https?:\/\/\S+$/;
const PAGING = { 'limit?': /^([1-9]\d?|100)$/, 'starting_after?': text(255) };
const SESSION = {
  mode: 'payment',
  success_url: LINK,
  'cancel_url?': LINK,
  client_reference_id: text(200),
  'expires_at?': COUNT,
  'locale?': /^(auto|en|zh)$/,
  'line_items[0][quantity]': '1',
  'line_items[0][price_data][currency]': 'cny',
  'line_items[0][price_data][unit_amount]': COUNT,
  'line_items[0][price_data][product_data][name]': text(250),
  'metadata[reference]?': text(500),
  'payment_intent_data[metadata][reference]?': text(500),
  'payment_intent_data[description]?': text(1000),
  'payment_intent_data[capture_method]?': /^(automatic|automatic_async|manual)$/,
  'allowed_payment_method_types[0]?': 'card',
};
/** Fewer than anyone asks for, so that a short bill has to be paged like a long one. */
const BALANCE_PAGE = '3';

export const refuse = (status: number, code: string | undefined, message: string, type = 'invalid_request_error') =>
  json({ error: { type, code, message } }, status);

function page(items: { id: string }[], { limit = '10', starting_after }: Fields): Reply {
  const rest = items.slice(items.findIndex(({ id }) => id === starting_after) + 1);
  const data = rest.slice(0, Number(limit));
  return json({ object: 'list', data, has_more: rest.length > data.length });
}

export function stripeRoutes(books: Books, endpoints: Map<Merchant, string>): Record<string, (call: Call) => Reply> {
  const find = (merchant: Merchant, id?: string) =>
    books.find(merchant, (trade) => [sessionId(trade), intentId(trade)].includes(id ?? '')) ??
    assert.fail(`There is no ${id}.`);
  const unexpected = (trade: Trade) =>
    refuse(
      400,
      'payment_intent_unexpected_state',
      `This PaymentIntent has a status of ${paymentIntent(trade).status}.`,
    );

  return {
    'POST /v1/checkout/sessions'({ merchant, fields }) {
      conform(fields, SESSION);
      const expiresAt = fields.expires_at ? Number(fields.expires_at) * 1000 : books.now() + DAY;
      if (expiresAt < books.now() + 30 * MINUTE || expiresAt > books.now() + DAY)
        return refuse(400, undefined, 'The `expires_at` timestamp must be 30 minutes to 24 hours from now.');
      const freezes = fields['payment_intent_data[capture_method]'] === 'manual';
      if (freezes && !books.allowsFreezes) return refuse(400, undefined, 'No payment method supports manual capture.');
      const reference = fields.client_reference_id ?? '';
      assert.ok(!books.find(merchant, (trade) => trade.reference === reference), 'One attempt has two sessions.');
      const amount = Number(fields['line_items[0][price_data][unit_amount]']);
      const request = { route: 'checkout', fields };
      const noticeUrl = endpoints.get(merchant) ?? '';
      return json(session(books.start({ merchant, reference, amount, freezes, request, noticeUrl, expiresAt })));
    },
    'GET /v1/checkout/sessions/*'({ merchant, id, fields }) {
      conform(fields, { 'expand[]?': 'payment_intent' });
      return json(session(find(merchant, id), { expand: 'expand[]' in fields }));
    },
    'POST /v1/checkout/sessions/*/expire'({ merchant, id }) {
      const trade = find(merchant, id);
      if (trade.state !== 'open')
        return refuse(400, undefined, 'Only Checkout Sessions with a status of open can be expired.');
      trade.state = 'closed';
      return json(session(trade));
    },
    'GET /v1/payment_intents/*': ({ merchant, id }) => json(paymentIntent(find(merchant, id))),
    'POST /v1/payment_intents/*/capture'({ merchant, id, fields }) {
      conform(fields, { 'amount_to_capture?': COUNT });
      const trade = find(merchant, id);
      if (trade.state !== 'frozen') return unexpected(trade);
      books.receive(trade, Number(fields.amount_to_capture ?? trade.amount));
      return json(paymentIntent(trade));
    },
    'POST /v1/payment_intents/*/cancel'({ merchant, id, fields }) {
      conform(fields, { 'cancellation_reason?': /^(duplicate|fraudulent|requested_by_customer|abandoned)$/ });
      const trade = find(merchant, id);
      if (trade.state !== 'frozen') return unexpected(trade);
      trade.state = 'released';
      return json(paymentIntent(trade));
    },
    'POST /v1/refunds'({ merchant, fields }) {
      conform(fields, { payment_intent: /^pi_/, amount: COUNT, 'metadata[reference]': text(500) });
      const [trade, reference = ''] = [find(merchant, fields.payment_intent), fields['metadata[reference]']];
      // Stripe does not read metadata, and would pay both.
      assert.ok(!trade.refunds.some((refund) => refund.reference === reference), 'One refund was made twice.');
      const refund = books.refund(trade, reference, Number(fields.amount));
      return refund
        ? json(refundObject(trade, refund))
        : refuse(400, 'charge_disputed', 'The charge has been charged back.');
    },
    'GET /v1/refunds'({ merchant, fields }) {
      conform(fields, { payment_intent: /^pi_/, ...PAGING });
      const trade = find(merchant, fields.payment_intent);
      return page(trade.refunds.map((refund) => refundObject(trade, refund)).reverse(), fields);
    },
    'GET /v1/balance_transactions'({ merchant, fields }) {
      conform(fields, { 'created[gte]': COUNT, 'created[lt]': COUNT, 'expand[]?': 'data.source', ...PAGING });
      const from = Number(fields['created[gte]']) * 1000;
      assert.deepEqual([from % DAY, Number(fields['created[lt]']) * 1000], [0, from + DAY], 'That is no day in UTC.');
      if (!books.hasBills) return refuse(500, undefined, 'Something went wrong on our end.', 'api_error');
      const lines = books.lines(merchant, from, { returnsFees: false });
      const transactions = [...lines.map((line) => balanceTransaction(line, 'expand[]' in fields)), payout(from)];
      return page(transactions.reverse(), { ...fields, limit: BALANCE_PAGE });
    },
    'GET /v1/webhook_endpoints'({ merchant, fields }) {
      conform(fields, PAGING);
      const endpoint = { id: 'we_1', object: 'webhook_endpoint', status: 'enabled', enabled_events: ['*'] };
      return page(
        endpoints.has(merchant) ? [{ ...endpoint, url: endpoints.get(merchant) } as typeof endpoint] : [],
        fields,
      );
    },
  };
}
