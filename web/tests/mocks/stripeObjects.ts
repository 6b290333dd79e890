// Stripe's objects. Their field names and words are checked against the types of its SDK.
import type Stripe from 'stripe';
import { utc, yuan, type Line, type Refund, type Trade } from './books';

export const sessionId = (trade: Trade): string => `cs_test_${trade.id}`;
export const intentId = (trade: Trade): string => `pi_${trade.id}`;

/** The `metadata` that a request set under this prefix. */
export function metadataOf(fields: Record<string, unknown>, prefix = 'metadata'): Stripe.Metadata {
  const entries = Object.entries(fields).filter(([name]) => name.startsWith(`${prefix}[`));
  return Object.fromEntries(entries.map(([name, value]) => [name.slice(prefix.length + 1, -1), String(value)]));
}

const intentMetadata = (trade: Trade) => metadataOf(trade.request.fields, 'payment_intent_data[metadata]');

export function paymentIntent(trade: Trade, amount = trade.amount) {
  const statuses = { frozen: 'requires_capture', paid: 'succeeded' } as const;
  return {
    id: intentId(trade),
    object: 'payment_intent',
    amount,
    amount_capturable: trade.state === 'frozen' ? amount : 0,
    amount_received: trade.freezes ? trade.received : amount,
    capture_method: trade.freezes ? 'manual' : 'automatic_async',
    currency: 'cny',
    latest_charge: `ch_${trade.id}`,
    metadata: intentMetadata(trade),
    status: trade.state === 'frozen' || trade.state === 'paid' ? statuses[trade.state] : 'canceled',
  } satisfies Partial<Stripe.PaymentIntent>;
}

export function session(trade: Trade, { expand = false, amount = trade.amount } = {}) {
  const status = trade.state === 'open' ? 'open' : trade.state === 'closed' ? 'expired' : 'complete';
  const fields = {
    id: sessionId(trade),
    object: 'checkout.session',
    amount_total: amount,
    client_reference_id: trade.reference,
    currency: 'cny',
    metadata: metadataOf(trade.request.fields),
    mode: 'payment',
    payment_status: trade.state === 'paid' ? 'paid' : 'unpaid',
    status,
    url: status === 'open' ? `https://checkout.stripe.com/c/pay/${sessionId(trade)}` : null,
  } satisfies Partial<Stripe.Checkout.Session>;
  const intent = expand ? paymentIntent(trade, amount) : intentId(trade);
  return { ...fields, payment_intent: status === 'complete' ? intent : null };
}

export function refundObject(trade: Trade, refund: Refund) {
  return {
    id: `re_${refund.id}`,
    object: 'refund',
    amount: refund.amount,
    charge: `ch_${trade.id}`,
    currency: 'cny',
    metadata: { reference: refund.reference },
    payment_intent: intentId(trade),
    status: refund.state === 'processing' ? 'pending' : refund.state,
    ...(refund.state === 'failed' && { failure_reason: 'expired_or_canceled_card' }),
  } satisfies Partial<Stripe.Refund>;
}

export function balanceTransaction({ trade, refund, amount, fee, at }: Line, expand: boolean) {
  const charge = {
    id: `ch_${trade.id}`,
    object: 'charge',
    amount: trade.amount,
    amount_captured: amount,
    metadata: intentMetadata(trade),
    payment_intent: intentId(trade),
  } satisfies Partial<Stripe.Charge>;
  const source = refund ? refundObject(trade, refund) : charge;
  const gross = refund ? -amount : amount;
  const fields = {
    id: `txn_${(refund ?? trade).id}`,
    object: 'balance_transaction',
    amount: gross,
    created: Math.floor(at / 1000),
    currency: 'cny',
    fee,
    net: gross - fee,
    reporting_category: source.object,
    type: source.object,
  } satisfies Partial<Stripe.BalanceTransaction>;
  return { ...fields, source: expand ? source : source.id };
}

/** Money on its way to the merchant's bank, which every bill has and no order accounts for. */
export function payout(at: number) {
  const amounts = { amount: -12_300, fee: 0, net: -12_300, currency: 'cny' };
  const what = { reporting_category: 'payout', type: 'payout', source: { id: 'po_1', object: 'payout', metadata: {} } };
  return { id: 'txn_payout', object: 'balance_transaction', created: Math.floor(at / 1000), ...amounts, ...what };
}

/** The dashboard's itemised report of balance changes. */
export function stripeBill(lines: Line[]): Buffer {
  const header =
    'balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,source_id,description,' +
    'payment_intent_id,payment_metadata[reference],refund_metadata[reference]';
  const rows = lines.map((line) => {
    const { id, amount, fee, net, reporting_category, source } = balanceTransaction(line, false);
    const money = ['cny', yuan(amount), yuan(fee), yuan(net)];
    const references = [intentId(line.trade), intentMetadata(line.trade).reference, line.refund?.reference];
    return [id, utc(line.at), ...money, reporting_category, source, '"半山茶舍, ""听雨轩"""', ...references].join(',');
  });
  return Buffer.from(`${[header, ...rows].join('\n')}\n`);
}
