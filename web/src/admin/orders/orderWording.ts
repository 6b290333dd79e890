import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { groupDigits } from '../../shared/phone';
import { orderStateName } from '../../shared/vocabulary';
import { t as pickups } from '../../staff/pickups/pickupWording';
import { collects, lends, sells } from '../lines';
import type { Status, Tone } from '../ui/tone';
import { optionsOf, wordFor, words } from '../words';

export const t = defineMessages(
  {
    states: {
      pending_review: '待审核',
      pending_payment: '待支付',
      paid: '待到店',
      in_progress: '使用中',
      paused: '已暂停',
      overtime: '超时中',
      settling: '待结清',
      completed: '已完成',
      expired: '未付款已失效',
      cancelled: '已取消',
      refunding: '退款中',
      refunded: '已退款',
    },
    bookedOrOwed: '待到店或待取货',
    otherState: '处理中',
    search: '搜索订单号或手机号',
    number: '订单号',
    amount: '金额',
    empty: '还没有订单',
    emptyHint: '顾客下单后，订单会出现在这里。',
    noMatch: '没有符合条件的订单',
    noMatchHint: '检查一下订单号或手机号，或换个筛选条件。',
    title: (number: string) => `订单 ${number}`,
    item: '内容',
    seeMember: '查看会员',
    channel: '来源',
    pendingChange: '待付款的变更',
    pausedSince: '暂停于',
    reported: '顾客反馈',
    bonus: '赠送',
    persons: '人数',
    entered: '进门',
    notEntered: '未进门',
    finished: '结束',
    bill: '账单',
    deposit: '押金',
    paid: '已收款',
    frozen: '其中冻结中',
    refunded: '已退款',
    refunding: '退款中',
    due: '顾客待付',
    money: '收款与退款',
    noMoney: '还没有收款记录。',
    paymentStates: { pending: '等待付款', succeeded: '已到账', closed: '未付款' },
    freezeStates: {
      requested: '等待顾客授权',
      frozen: '已冻结',
      capturing: '正在扣款',
      captured: '已扣款',
      released: '已解冻',
      lost: '没能扣款',
    } satisfies Record<Schemas['FreezeState'], string>,
    captured: (amount: string) => `实扣 ${amount}，其余已解冻`,
    refundReasons: {
      excess: '退回多付的款项',
      settlement: '结算后退回',
      cancellation: '取消订单退款',
      change: '改订后退回差价',
      staff: '门店退款',
      withdrawal: '退回充值',
    } satisfies Record<Schemas['RefundReason'], string>,
    refundStates: { pending: '退款中', succeeded: '已退回', failed: '退款失败' },
    deletedMember: '已注销的会员',
    toHandBack: '待当面退还',
  },
  {
    states: {
      pending_review: 'Awaiting approval',
      pending_payment: 'Awaiting payment',
      paid: 'Booked',
      in_progress: 'In use',
      paused: 'Paused',
      overtime: 'In overtime',
      settling: 'To be settled',
      completed: 'Completed',
      expired: 'Expired unpaid',
      cancelled: 'Cancelled',
      refunding: 'Being refunded',
      refunded: 'Refunded',
    },
    bookedOrOwed: 'Booked or to collect',
    otherState: 'Being processed',
    search: 'Order or phone number',
    number: 'Order',
    amount: 'Amount',
    empty: 'No orders yet',
    emptyHint: 'When a guest orders, it appears here.',
    noMatch: 'No orders match',
    noMatchHint: 'Check the order or phone number, or try other filters.',
    title: (number) => `Order ${number}`,
    item: 'For',
    seeMember: 'See the member',
    channel: 'Source',
    pendingChange: 'Unpaid change',
    pausedSince: 'Paused since',
    reported: 'Reported',
    bonus: 'Bonus',
    persons: 'People',
    entered: 'Went in',
    notEntered: 'Has not gone in',
    finished: 'Finished',
    bill: 'Bill',
    deposit: 'Deposit',
    paid: 'Received',
    frozen: 'Of which frozen',
    refunded: 'Refunded',
    refunding: 'Being refunded',
    due: 'The guest owes',
    money: 'Payments and refunds',
    noMoney: 'No payment has been made.',
    paymentStates: { pending: 'Waiting', succeeded: 'Received', closed: 'Not paid' },
    freezeStates: {
      requested: 'Waiting for consent',
      frozen: 'Frozen',
      capturing: 'Being taken',
      captured: 'Taken',
      released: 'Released',
      lost: 'Could not be taken',
    },
    captured: (amount) => `${amount} was taken, and the rest released`,
    refundReasons: {
      excess: 'Refund of an extra payment',
      settlement: 'Refund on settling the bill',
      cancellation: 'Refund for cancelling',
      change: 'Refund after a change',
      staff: 'Refund from the shop',
      withdrawal: 'Top-up withdrawn',
    },
    refundStates: { pending: 'On its way', succeeded: 'Returned', failed: 'Failed' },
    deletedMember: 'A deleted account',
    toHandBack: 'To be handed back',
  },
);

const STATE_TONES: Record<string, Tone> = {
  pending_review: 'warning',
  pending_payment: 'warning',
  paid: 'coming',
  in_progress: 'good',
  paused: 'warning',
  overtime: 'bad',
  settling: 'warning',
  refunding: 'warning',
  awaiting_pickup: 'coming',
  borrowed: 'good',
  overdue: 'bad',
  returning: 'coming',
  return_abnormal: 'bad',
  returned: 'warning',
  lost: 'bad',
  disputed: 'warning',
  created: 'warning',
  dispatched: 'warning',
  accepted: 'good',
  weighed: 'coming',
};

export const LOAN_STATES: Schemas['LoanState'][] = [
  'pending_payment',
  'awaiting_pickup',
  'borrowed',
  'overdue',
  'returning',
  'return_abnormal',
  'returned',
  'settled',
  'lost',
  'disputed',
  'expired',
  'cancelled',
];

const PICKUP_STATES = ['created', 'dispatched', 'accepted', 'weighed', 'disputed', 'finished'];

/** The states that this business's orders can be in, for a filter. */
export function stateOptions() {
  const ofLoans = lends() ? LOAN_STATES.filter((state) => !(state in t.states)) : [];
  const others = new Set([...ofLoans, ...(sells() ? ['fulfilled'] : []), ...(collects() ? PICKUP_STATES : [])]);
  return [
    ...optionsOf({ '': words.anyStatus, ...t.states, ...(sells() && { paid: t.bookedOrOwed }) }),
    ...[...others].map((value) => ({ value, label: orderStateName(value) })),
  ];
}

export function orderStatus(state: string, kind?: string): Status {
  if (kind === 'pickup' && state === 'disputed') return { label: pickups.disputed, tone: 'warning' };
  const isOwn =
    kind === 'loan' || PICKUP_STATES.includes(state) || (kind === 'purchase' && ['paid', 'fulfilled'].includes(state));
  const label = isOwn ? orderStateName(state, kind) : wordFor(t.states, state, t.otherState);
  return { label, tone: wordFor(STATE_TONES, state, 'quiet') };
}

/** A member who has deleted their account has none. */
export function formatPhone(phone: string): string {
  return phone ? groupDigits(phone) : t.deletedMember;
}
