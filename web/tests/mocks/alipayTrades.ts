// Alipay's trades and refunds.
import assert from 'node:assert/strict';
import { AMOUNT, BUYER_ID, expiry, fen, NUMBER, refuse, SUBJECT, succeed, TIME, TIMEOUT } from './alipayMethods';
import type { Call, Fields, Methods } from './alipayMethods';
import { beijing, DAY, refundedOf, yuan, type Books, type Trade } from './books';
import { conform, text, type Shape } from './shape';

const ORDER = {
  out_trade_no: NUMBER,
  total_amount: AMOUNT,
  subject: SUBJECT,
  time_expire: TIME,
  'timeout_express?': TIMEOUT,
};
const WHICH = { 'out_trade_no?': NUMBER, 'trade_no?': NUMBER };
const NO_TRADE = refuse('ACQ.TRADE_NOT_EXIST', '交易不存在');

export const tradeNo = (trade: Trade): string => `2026${trade.id}`;

export function tradeRecord(trade: Trade): Fields {
  const isRefunded = trade.refunds.every(({ state }) => state === 'succeeded') && refundedOf(trade) === trade.received;
  const closedOrPaid = trade.state === 'paid' && !isRefunded ? 'TRADE_SUCCESS' : 'TRADE_CLOSED';
  return {
    out_trade_no: trade.reference,
    trade_no: tradeNo(trade),
    trade_status: trade.state === 'open' ? 'WAIT_BUYER_PAY' : closedOrPaid,
    total_amount: yuan(trade.received || trade.amount),
    buyer_user_id: BUYER_ID,
    ...(trade.paidAt && { send_pay_date: beijing(trade.paidAt) }),
  };
}

export function tradeMethods(books: Books): Methods {
  /** A trade exists from when the buyer opens it, and a freeze becomes one by its capture. */
  function find({ merchant, content }: Call, more: Shape & object = {}): [Trade | undefined, Fields] {
    const fields = conform<Fields>(content, { ...WHICH, ...more });
    assert.ok(fields.out_trade_no ?? fields.trade_no, 'The trade is not named.');
    const trade = books.find(merchant, (trade) =>
      fields.trade_no ? tradeNo(trade) === fields.trade_no : trade.reference === fields.out_trade_no,
    );
    return [(trade?.freezes ? trade.state === 'paid' : trade?.opened) ? trade : undefined, fields];
  }

  function start({ merchant, common, content }: Call, route: string, more: Shape & object): Trade {
    const fields = conform<Fields>(content, { ...ORDER, ...more });
    const expiresAt = expiry(fields, books.now());
    // Nobody can close a trade that the buyer has not opened, so it has to end by itself at a set time.
    assert.ok(expiresAt && expiresAt <= books.now() + 15 * DAY, 'The trade needs an expiry within 15 days.');
    return books.start({
      merchant,
      reference: fields.out_trade_no ?? '',
      amount: fen(fields.total_amount),
      freezes: false,
      request: { route, fields: { ...fields, return_url: common.return_url } },
      noticeUrl: common.notify_url ?? assert.fail('There is no notify_url.'),
      expiresAt,
    });
  }

  return {
    'trade.precreate'(call) {
      const trade = start(call, 'precreate', { 'product_code?': /^(FACE_TO_FACE_PAYMENT|QR_CODE_OFFLINE)$/ });
      return succeed({ out_trade_no: trade.reference, qr_code: `https://qr.alipay.com/bax${trade.id}` });
    },
    'trade.wap.pay': (call) =>
      succeed({ id: start(call, 'wap', { product_code: 'QUICK_WAP_WAY', 'quit_url?': text(400) }).id }),
    'trade.query'(call) {
      const [trade] = find(call);
      return trade ? succeed(tradeRecord(trade)) : NO_TRADE;
    },
    'trade.close'(call) {
      const [trade] = find(call);
      if (!trade) return NO_TRADE;
      if (trade.state !== 'open') return refuse('ACQ.TRADE_STATUS_ERROR', '交易状态不合法');
      trade.state = 'closed';
      return succeed({ out_trade_no: trade.reference, trade_no: tradeNo(trade) });
    },
    'trade.refund'(call) {
      const [trade, fields] = find(call, {
        refund_amount: AMOUNT,
        out_request_no: NUMBER,
        'refund_reason?': text(256),
      });
      assert.ok(trade, 'There is no such trade to refund.');
      const earlier = trade.refunds.length;
      const refund = books.refund(trade, fields.out_request_no ?? '', fen(fields.refund_amount));
      // To Alipay a failed refund is one that never came, so its number can be sent again.
      trade.refunds = trade.refunds.filter(({ state }) => state !== 'failed');
      if (!refund || refund.state === 'failed') return refuse('ACQ.SELLER_BALANCE_NOT_ENOUGH', '卖家余额不足');
      const fund_change = refund.state === 'succeeded' && trade.refunds.length > earlier ? 'Y' : 'N';
      const { out_trade_no, trade_no } = tradeRecord(trade);
      return succeed({ out_trade_no, trade_no, fund_change, refund_fee: yuan(refundedOf(trade)) });
    },
    'trade.fastpay.refund.query'(call) {
      const [trade, { out_request_no }] = find(call, { out_request_no: NUMBER, 'query_options?': [text(64)] });
      if (!trade) return NO_TRADE;
      const refund = trade.refunds.find(({ reference }) => reference === out_request_no);
      if (refund?.state !== 'succeeded') return succeed({});
      const { out_trade_no, trade_no, total_amount } = tradeRecord(trade);
      const amounts = { total_amount, refund_amount: yuan(refund.amount) };
      return succeed({ out_trade_no, trade_no, out_request_no, ...amounts, refund_status: 'REFUND_SUCCESS' });
    },
  };
}
