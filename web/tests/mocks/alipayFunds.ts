// Alipay's pre-authorisations and transfers.
import assert from 'node:assert/strict';
import { AMOUNT, BUYER_ID, expiry, fen, NO_PERMISSION, NUMBER, refuse, SUBJECT } from './alipayMethods';
import { succeed, TIME, TIMEOUT, type Call, type Fields, type Methods } from './alipayMethods';
import { SELLER_ID } from './alipayKeys';
import { tradeRecord } from './alipayTrades';
import { digits, yuan, type Books, type Trade, type Transfer } from './books';
import { conform, text, type Shape } from './shape';

export const FREEZE_PRODUCT = 'PRE_AUTH';

const OPERATION = { 'auth_no?': NUMBER, 'out_order_no?': NUMBER, out_request_no: NUMBER };
const TRANSFER = { out_biz_no: NUMBER, product_code: 'TRANS_ACCOUNT_NO_PWD', biz_scene: 'DIRECT_TRANSFER' };
const NO_OPERATION = refuse('AUTH_OPERATION_NOT_EXIST', '授权资金操作不存在');

const authNo = (trade: Trade) => `2027${trade.id}`;

export function freezeRecord(trade: Trade, amount = trade.amount): Fields {
  const isAgreed = trade.state !== 'open' && trade.state !== 'closed';
  const ended = trade.state === 'paid' ? 'FINISH' : 'CLOSED';
  return {
    auth_no: authNo(trade),
    out_order_no: trade.reference,
    out_request_no: String(trade.request.fields.out_request_no),
    operation_id: `2028${trade.id}`,
    operation_type: 'FREEZE',
    amount: yuan(amount),
    status: isAgreed ? 'SUCCESS' : trade.state === 'open' ? 'INIT' : 'CLOSED',
    order_status: { open: 'INIT', frozen: 'AUTHORIZED' }[String(trade.state)] ?? ended,
    total_freeze_amount: yuan(isAgreed ? amount : 0),
    total_pay_amount: yuan(trade.received),
    rest_amount: yuan(trade.state === 'frozen' ? amount : 0),
    ...(isAgreed && { payer_user_id: BUYER_ID }),
  };
}

export function fundMethods(books: Books): Methods {
  const unfreezes = new Set<string>();

  function find({ merchant, content }: Call, shape: Shape): [Trade | undefined, Fields] {
    const fields = conform<Fields>(content, shape);
    const isNamed = (trade: Trade) => authNo(trade) === fields.auth_no || trade.reference === fields.out_order_no;
    return [books.find(merchant, (trade) => trade.freezes && isNamed(trade)), fields];
  }
  const findTransfer = (number?: string) => books.transfers.find(({ reference }) => reference === number);
  const transferRecord = ({ reference, amount }: Transfer) =>
    succeed({ out_biz_no: reference, order_id: digits(), status: 'SUCCESS', trans_amount: yuan(amount) });

  return {
    'fund.auth.order.voucher.create'({ merchant, common, content }) {
      const fields = conform<Fields>(content, {
        out_order_no: NUMBER,
        out_request_no: NUMBER,
        order_title: text(100),
        amount: AMOUNT,
        product_code: FREEZE_PRODUCT,
        'pay_timeout?': TIMEOUT,
        'time_expire?': TIME,
        'payee_user_id?': SELLER_ID,
      });
      if (!books.allowsFreezes) return NO_PERMISSION;
      const { out_order_no = '', out_request_no } = fields;
      const trade = books.start({
        merchant,
        reference: out_order_no,
        amount: fen(fields.amount),
        freezes: true,
        request: { route: 'freeze', fields },
        noticeUrl: common.notify_url ?? assert.fail('There is no notify_url.'),
        expiresAt: expiry(fields, books.now()),
      });
      return succeed({
        out_order_no,
        out_request_no,
        code_type: 'qrCode',
        code_value: `https://qr.alipay.com/bax${trade.id}`,
      });
    },
    'fund.auth.operation.detail.query'(call) {
      const [trade, { out_request_no }] = find(call, { ...OPERATION, 'operation_type?': /^(FREEZE|UNFREEZE|PAY)$/ });
      const isKnown = trade && trade.request.fields.out_request_no === out_request_no;
      return isKnown ? succeed(freezeRecord(trade)) : NO_OPERATION;
    },
    'fund.auth.operation.cancel'(call) {
      const [trade] = find(call, { ...OPERATION, remark: text(100) });
      if (!trade) return NO_OPERATION;
      if (trade.state === 'paid') return refuse('ORDER_ALREADY_FINISH', '授权订单已经完结');
      // Cancelling a freeze that the guest has just agreed to undoes it.
      const action = trade.state === 'open' || trade.state === 'closed' ? 'close' : 'unfreeze';
      trade.state = action === 'close' ? 'closed' : 'released';
      return succeed({ auth_no: authNo(trade), out_order_no: trade.reference, action });
    },
    'fund.auth.order.unfreeze'(call) {
      const [trade, fields] = find(call, {
        auth_no: NUMBER,
        out_request_no: NUMBER,
        amount: AMOUNT,
        remark: text(100),
      });
      assert.ok(trade, 'There is no such freeze.');
      const { out_request_no = '', amount } = fields;
      assert.notEqual(out_request_no, trade.request.fields.out_request_no, 'Each operation needs its own number.');
      if (!unfreezes.has(out_request_no)) {
        if (trade.state !== 'frozen') return refuse('ORDER_ALREADY_CLOSED', '授权订单已经关闭');
        assert.equal(fen(amount), trade.amount, 'Some of the money would stay frozen.');
        unfreezes.add(out_request_no);
        trade.state = 'released';
      }
      return succeed({ auth_no: authNo(trade), out_request_no, amount, status: 'SUCCESS' });
    },
    'trade.pay'(call) {
      const [trade, fields] = find(call, {
        out_trade_no: NUMBER,
        total_amount: AMOUNT,
        subject: SUBJECT,
        product_code: FREEZE_PRODUCT,
        auth_no: NUMBER,
        // Without this, the rest would stay frozen.
        auth_confirm_mode: 'COMPLETE',
        'buyer_id?': BUYER_ID,
        'seller_id?': SELLER_ID,
      });
      assert.ok(trade, 'There is no such freeze.');
      assert.equal(fields.out_trade_no, trade.reference);
      if (trade.state === 'paid') return refuse('ACQ.TRADE_HAS_SUCCESS', '交易已被支付');
      if (trade.state !== 'frozen') return refuse('ACQ.AUTH_ORDER_HAS_CLOSED', '预授权订单已关闭');
      if (!books.allowsCaptures) return refuse('ACQ.ACCESS_FORBIDDEN', '无权限使用接口');
      books.receive(trade, fen(fields.total_amount));
      const { out_trade_no, trade_no, total_amount } = tradeRecord(trade);
      return succeed({ out_trade_no, trade_no, total_amount });
    },
    'fund.trans.uni.transfer'({ common, content }) {
      type Request = { out_biz_no: string; trans_amount: string; payee_info: Fields };
      const { out_biz_no, trans_amount, payee_info } = conform<Request>(content, {
        ...TRANSFER,
        trans_amount: AMOUNT,
        order_title: text(128),
        payee_info: { identity: text(100), identity_type: 'ALIPAY_LOGON_ID', name: text(128) },
        'remark?': text(200),
      });
      assert.ok(common.app_cert_sn, 'Transfers need certificate mode.');
      const known = findTransfer(out_biz_no);
      if (!known && !books.allowsTransfers) return refuse('PAYEE_NOT_EXIST', '收款账号不存在或姓名有误');
      const payee = `${payee_info.name} ${payee_info.identity}`;
      const transfer: Transfer = { reference: out_biz_no, amount: fen(trans_amount), payee, state: 'succeeded' };
      if (known) assert.deepEqual(transfer, known, 'A number was used again with other parameters.');
      else books.transfers.push(transfer);
      return transferRecord(transfer);
    },
    'fund.trans.common.query'({ content }) {
      const transfer = findTransfer(conform<Fields>(content, TRANSFER).out_biz_no);
      return transfer ? transferRecord(transfer) : refuse('ORDER_NOT_EXIST', '转账订单不存在');
    },
  };
}
