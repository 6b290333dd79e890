// WeChat PayScore, which waives a deposit and collects afterwards.
import assert from 'node:assert/strict';
import { sum, type Books, type Trade } from './books';
import { conform, flag, positive, text, whole } from './shape';
import { IDENTITIES } from './wechatPayKeys';
import { transactionId } from './wechatPayOrders';
import { appOf, NOTIFY_URL, NUMBER, refuse, UNBOUND_APP, type Call, type Routes } from './wechatPayRoutes';

export const SERVICE_ID = '00002000000000000161234567890123';

const SERVICE = { appid: text(32), service_id: SERVICE_ID };
const TIME = /^(\d{8}|\d{14}|OnAccept)$/;
const ITEM = { name: text(20), 'amount?': whole, 'description?': text(30), 'count?': positive };
const PLACES = { 'start_location?': text(20), 'end_location?': text(20) };
const DEVICE = { start_device_id: text(50), 'end_device_id?': text(50) };
const ORDER = {
  ...SERVICE,
  out_order_no: NUMBER,
  service_introduction: text(20),
  time_range: { start_time: TIME, 'end_time?': TIME },
  risk_fund: {
    name: /^(DEPOSIT|ADVANCE|CASH_DEPOSIT|ESTIMATE_ORDER_COST)$/,
    amount: positive,
    'description?': text(30),
  },
  notify_url: NOTIFY_URL,
  device: DEVICE,
  'post_payments?': [ITEM] as [typeof ITEM],
  'location?': PLACES,
  'attach?': text(256),
  'openid?': text(128),
  'need_user_confirm?': flag,
};
const COMPLETION = {
  ...SERVICE,
  post_payments: [ITEM] as [typeof ITEM],
  total_amount: whole,
  'time_range?': { 'start_time?': TIME, 'end_time?': TIME },
  'location?': PLACES,
  'device?': { 'start_device_id?': text(50), 'end_device_id?': text(50) },
};
const STATES = {
  open: { state: 'CREATED' },
  closed: { state: 'REVOKED' },
  released: { state: 'REVOKED' },
  frozen: { state: 'DOING', state_description: 'USER_CONFIRM' },
  capturing: { state: 'DOING', state_description: 'MCH_COMPLETE' },
  paid: { state: 'DONE' },
};
const NO_ORDER = refuse(404, 'ORDER_NOT_EXIST', '订单不存在');
const WRONG_STATE = refuse(400, 'INVALID_ORDER_STATE', '当前订单状态不合法');

export function serviceOrder(trade: Trade, amount = trade.amount): object {
  const { appid, service_id, service_introduction, time_range } = trade.request.fields;
  const total_amount = trade.received;
  const detail = { seq: 1, amount: total_amount, paid_type: 'NEWTON', transaction_id: transactionId(trade) };
  const collection =
    trade.state === 'paid'
      ? { state: 'USER_PAID', total_amount, paying_amount: 0, paid_amount: total_amount, details: [detail] }
      : { state: 'USER_PAYING', total_amount, paying_amount: total_amount, paid_amount: 0 };
  return {
    ...{ appid, service_id, service_introduction, time_range },
    ...STATES[trade.state],
    ...(total_amount > 0 && { total_amount, need_collection: true, collection }),
    mchid: IDENTITIES[trade.merchant].merchant_id,
    out_order_no: trade.reference,
    order_id: `1000${trade.id}`,
    risk_fund: { name: 'DEPOSIT', amount },
  };
}

/** While `guest.hasMoney` is false, a completed order stays uncollected. */
export function scoreRoutes(books: Books, guest: { hasMoney: boolean }): Routes {
  function find({ merchant, fields }: Call, number: unknown): Trade | undefined {
    const trade = books.find(merchant, ({ freezes, reference }) => freezes && reference === number);
    if (trade) assert.equal((fields as { appid: string }).appid, trade.request.fields.appid);
    return trade;
  }

  return {
    'POST /v3/payscore/serviceorder'({ merchant, fields }) {
      type Order = { appid: string; out_order_no: string; notify_url: string; risk_fund: { amount: number } };
      const order = conform<Order>(fields, ORDER);
      if (!appOf(order.appid)) return UNBOUND_APP;
      if (!books.allowsFreezes) return refuse(403, 'NO_AUTH', '商户暂无权限使用此服务');
      const trade = books.start({
        merchant,
        reference: order.out_order_no,
        amount: order.risk_fund.amount,
        freezes: true,
        request: { route: 'payscore', fields: order },
        noticeUrl: order.notify_url,
      });
      return [200, { ...serviceOrder(trade), package: `AAQTnZoAAAAB${trade.id}+/=` }];
    },
    'GET /v3/payscore/serviceorder'(call) {
      conform(call.fields, { ...SERVICE, out_order_no: NUMBER });
      const trade = find(call, call.query.get('out_order_no'));
      return trade ? [200, serviceOrder(trade)] : NO_ORDER;
    },
    'POST /v3/payscore/serviceorder/*/complete'(call) {
      type Completion = { total_amount: number; post_payments: { amount: number }[] };
      const { total_amount, post_payments } = conform<Completion>(call.fields, COMPLETION);
      assert.equal(total_amount, sum(post_payments.map(({ amount }) => amount)));
      const trade = find(call, call.number);
      if (!trade) return NO_ORDER;
      if (trade.state === 'paid') return refuse(400, 'ORDER_DONE', '订单已完成');
      if (trade.state !== 'frozen') return WRONG_STATE;
      books.receive(trade, total_amount);
      // The answer always comes before the money.
      const answer = serviceOrder({ ...trade, state: 'capturing' });
      if (!guest.hasMoney) trade.state = 'capturing';
      return [200, answer];
    },
    'POST /v3/payscore/serviceorder/*/cancel'(call) {
      conform(call.fields, { ...SERVICE, reason: text(50) });
      const trade = find(call, call.number);
      if (!trade) return NO_ORDER;
      if (trade.state === 'closed' || trade.state === 'released') return refuse(400, 'ORDER_CANCELED', '订单已取消');
      if (trade.state !== 'open' && trade.state !== 'frozen') return WRONG_STATE;
      trade.state = trade.state === 'open' ? 'closed' : 'released';
      return [200, { out_order_no: trade.reference, service_id: SERVICE_ID, order_id: `1000${trade.id}` }];
    },
  };
}
