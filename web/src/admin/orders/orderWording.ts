import { defineMessages } from '../../shared/i18n';
import type { Status, Tone } from '../ui/tone';
import { wordFor } from '../words';

export const t = defineMessages(
  {
    states: {
      pending_payment: '待支付',
      paid: '待到店',
      in_progress: '使用中',
      overtime: '超时中',
      settling: '待结清',
      completed: '已完成',
      expired: '未付款已失效',
      cancelled: '已取消',
      refunding: '退款中',
      refunded: '已退款',
    },
    otherState: '处理中',
    allStates: '全部状态',
    search: '搜索订单号或手机号',
    number: '订单号',
    amount: '金额',
    empty: '还没有订单',
    emptyHint: '顾客预订后，订单会出现在这里。',
    noMatch: '没有符合条件的订单',
    noMatchHint: '检查一下订单号或手机号，或换个筛选条件。',
    title: (number: string) => `订单 ${number}`,
    booking: '预订',
    persons: '人数',
    entered: '进门',
    notEntered: '未进门',
    finished: '结束',
    bill: '账单',
    deposit: '押金',
    paid: '已收款',
    refunded: '已退款',
    refunding: '退款中',
    due: '顾客待付',
    money: '收款与退款',
    noMoney: '顾客还没有发起支付。',
    payment: '付款',
    providers: { sandbox: '模拟付款' },
    paymentStates: { pending: '等待付款', succeeded: '已到账', closed: '未付款' },
    refund: '退款',
    refundReasons: { excess: '退回多付的款项', settlement: '结算后退回', cancellation: '取消订单退款' },
    refundStates: { pending: '退款中', succeeded: '已退回', failed: '退款失败' },
    retryRefund: '重新退款',
    refundRetried: '已重新发起退款',
  },
  {
    states: {
      pending_payment: 'Awaiting payment',
      paid: 'Booked',
      in_progress: 'In use',
      overtime: 'In overtime',
      settling: 'To be settled',
      completed: 'Completed',
      expired: 'Expired unpaid',
      cancelled: 'Cancelled',
      refunding: 'Being refunded',
      refunded: 'Refunded',
    },
    otherState: 'Being processed',
    allStates: 'Any status',
    search: 'Order or phone number',
    number: 'Order',
    amount: 'Amount',
    empty: 'No orders yet',
    emptyHint: 'When a guest books, the order appears here.',
    noMatch: 'No orders match',
    noMatchHint: 'Check the order or phone number, or try other filters.',
    title: (number) => `Order ${number}`,
    booking: 'Booking',
    persons: 'People',
    entered: 'Went in',
    notEntered: 'Has not gone in',
    finished: 'Finished',
    bill: 'Bill',
    deposit: 'Deposit',
    paid: 'Received',
    refunded: 'Refunded',
    refunding: 'Being refunded',
    due: 'The guest owes',
    money: 'Payments and refunds',
    noMoney: 'The guest has not started a payment.',
    payment: 'Payment',
    providers: { sandbox: 'Simulated payment' },
    paymentStates: { pending: 'Waiting', succeeded: 'Received', closed: 'Not paid' },
    refund: 'Refund',
    refundReasons: {
      excess: 'Refund of an extra payment',
      settlement: 'Refund after the visit',
      cancellation: 'Refund for cancelling',
    },
    refundStates: { pending: 'On its way', succeeded: 'Returned', failed: 'Failed' },
    retryRefund: 'Try the refund again',
    refundRetried: 'The refund is being tried again',
  },
);

const STATE_TONES: Record<string, Tone> = {
  pending_payment: 'warning',
  paid: 'coming',
  in_progress: 'good',
  overtime: 'bad',
  settling: 'warning',
  refunding: 'warning',
};

export function orderStatus(state: string): Status {
  return { label: wordFor(t.states, state, t.otherState), tone: wordFor(STATE_TONES, state, 'quiet') };
}

/** Mainland mobile numbers as people read them out, "138 0013 8000". Others stay as they are. */
export function formatPhone(phone: string): string {
  return phone.replace(/^(?:\+86)?(1\d{2})(\d{4})(\d{4})$/, '$1 $2 $3');
}
