// WeChat Pay's orders and refunds.
import assert from 'node:assert/strict';
import { isIP } from 'node:net';
import { DAY, MINUTE, type Books, type Refund, type Trade } from './books';
import { conform, positive, text, type Shape } from './shape';
import { openidOf } from './wechatApps';
import { IDENTITIES } from './wechatPayKeys';
import { appOf, NOTIFY_URL, NUMBER, refuse, rfc3339, UNBOUND_APP } from './wechatPayRoutes';
import type { Call, Outcome, Routes } from './wechatPayRoutes';

const ORDER = {
  appid: text(32),
  mchid: text(32),
  description: text(127),
  out_trade_no: NUMBER,
  notify_url: NOTIFY_URL,
  amount: { total: positive, 'currency?': 'CNY' },
  'attach?': text(128),
  'time_expire?': /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+\d\d:\d\d$/,
};
const SCENE = { payer_client_ip: (ip: unknown) => typeof ip === 'string' && isIP(ip) > 0 };
const REFUND = {
  'out_trade_no?': NUMBER,
  'transaction_id?': text(32),
  out_refund_no: /^[\w|*@-]{1,64}$/,
  amount: { refund: positive, total: positive, currency: 'CNY' },
  'reason?': text(80),
  'notify_url?': NOTIFY_URL,
};
const REFUND_STATUS = { processing: 'PROCESSING', succeeded: 'SUCCESS', failed: 'CLOSED', abnormal: 'ABNORMAL' };
const NO_ORDER = refuse(404, 'ORDER_NOT_EXIST', '订单不存在');

export const transactionId = (trade: Trade): string => `4200${trade.id}`;

export function transaction(trade: Trade, total = trade.amount): object {
  const unpaid = trade.state === 'open' ? 'NOTPAY' : 'CLOSED';
  const order = {
    appid: trade.request.fields.appid,
    mchid: IDENTITIES[trade.merchant].merchant_id,
    out_trade_no: trade.reference,
  };
  if (trade.state !== 'paid') return { ...order, trade_state: unpaid, amount: { total, payer_currency: 'CNY' } };
  return {
    ...order,
    trade_state: trade.refunds.length > 0 ? 'REFUND' : 'SUCCESS',
    transaction_id: transactionId(trade),
    trade_type: trade.request.route.toUpperCase(),
    success_time: rfc3339(trade.paidAt ?? 0),
    payer: trade.request.fields.payer ?? { openid: openidOf('official', 'payer') },
    // The guest had a coupon from WeChat, which the merchant is paid for.
    amount: { total, payer_total: total - 1, currency: 'CNY', payer_currency: 'CNY' },
  };
}

export function refundRecord(trade: Trade, refund: Refund, statusField = 'status'): object {
  return {
    refund_id: `5030${refund.id}`,
    out_refund_no: refund.reference,
    transaction_id: transactionId(trade),
    out_trade_no: trade.reference,
    [statusField]: REFUND_STATUS[refund.state],
    amount: { total: trade.received, refund: refund.amount, payer_total: trade.received, payer_refund: refund.amount },
  };
}

export function orderRoutes(books: Books): Routes {
  const find = ({ merchant, number }: Call) =>
    books.find(merchant, (trade) => !trade.freezes && trade.reference === number);

  function start(
    { merchant, fields }: Call,
    route: string,
    more: Record<string, Shape>,
    answer: (id: string) => object,
  ) {
    type Order = { appid: string; out_trade_no: string; notify_url: string; amount: { total: number } };
    type Optional = { time_expire?: string; payer?: { openid: string } };
    const order = conform<Order & Optional>(fields, { ...ORDER, mchid: IDENTITIES[merchant].merchant_id, ...more });
    const app = appOf(order.appid);
    if (!app) return UNBOUND_APP;
    assert.ok(!order.payer || order.payer.openid.startsWith(openidOf(app, '')), 'The openid is another app’s.');
    const asked = order.time_expire ? Date.parse(order.time_expire) : books.now() + 7 * DAY;
    assert.ok(asked <= books.now() + 15 * DAY, 'time_expire is too far ahead.');
    const trade = books.start({
      merchant,
      reference: order.out_trade_no,
      amount: order.amount.total,
      freezes: false,
      request: { route, fields: order },
      noticeUrl: order.notify_url,
      expiresAt: Math.max(asked, books.now() + MINUTE),
    });
    if (trade.state === 'paid') return refuse(400, 'ORDERPAID', '该订单已支付');
    return trade.state === 'closed' ? refuse(400, 'ORDER_CLOSED', '订单已关闭') : ([200, answer(trade.id)] as Outcome);
  }

  function refund({ merchant, fields }: Call): Outcome {
    type Request = { out_refund_no: string; amount: { refund: number; total: number } } & Record<string, unknown>;
    const { out_trade_no, transaction_id, out_refund_no, amount } = conform<Request>(fields, REFUND);
    // PayScore's money is found by its transaction only.
    const trade = books.find(merchant, (trade) =>
      transaction_id ? transactionId(trade) === transaction_id : !trade.freezes && trade.reference === out_trade_no,
    );
    assert.ok(trade, 'There is no such order to refund.');
    assert.equal(amount.total, trade.received);
    const isNew = !trade.refunds.some(({ reference }) => reference === out_refund_no);
    if (isNew && trade.refunds.length >= 50) return refuse(400, 'INVALID_REQUEST', '退款次数超过限制');
    if (isNew && trade.refunds.some(({ at }) => books.now() - at < MINUTE))
      return refuse(429, 'FREQUENCY_LIMITED', '该笔退款未受理，请降低频率后重试');
    const made = books.refund(trade, out_refund_no, amount.refund);
    return made ? [200, refundRecord(trade, made)] : refuse(403, 'NOT_ENOUGH', '基本账户余额不足，请充值后重新发起');
  }

  return {
    'POST /v3/pay/transactions/native': (call) =>
      start(call, 'native', { 'scene_info?': SCENE }, (id) => ({ code_url: `weixin://wxpay/bizpayurl?pr=${id}` })),
    'POST /v3/pay/transactions/h5': (call) =>
      start(call, 'h5', { scene_info: { ...SCENE, h5_info: { type: 'Wap' } } }, (id) => ({
        h5_url: `http://${call.headers.host}/checkmweb?prepay_id=wx${id}&package=1`,
      })),
    'POST /v3/pay/transactions/jsapi': (call) =>
      start(call, 'jsapi', { payer: { openid: text(128) }, 'scene_info?': SCENE }, (id) => ({ prepay_id: `wx${id}` })),
    'GET /v3/pay/transactions/out-trade-no/*'(call) {
      conform(call.fields, { mchid: IDENTITIES[call.merchant].merchant_id });
      const trade = find(call);
      return trade ? [200, transaction(trade)] : NO_ORDER;
    },
    'POST /v3/pay/transactions/out-trade-no/*/close'(call) {
      conform(call.fields, { mchid: IDENTITIES[call.merchant].merchant_id });
      const trade = find(call);
      if (!trade) return NO_ORDER;
      if (trade.state === 'paid') return refuse(400, 'ORDER_PAID', '订单已支付');
      trade.state = 'closed';
      return [204];
    },
    'POST /v3/refund/domestic/refunds': refund,
    'GET /v3/refund/domestic/refunds/*'({ merchant, number }) {
      const isAsked = ({ reference }: Refund) => reference === number;
      const trade = books.find(merchant, ({ refunds }) => refunds.some(isAsked));
      const found = trade?.refunds.find(isAsked);
      return trade && found ? [200, refundRecord(trade, found)] : refuse(404, 'RESOURCE_NOT_EXISTS', '退款单不存在');
    },
  };
}
