// Names for the API's codes that more than one app shows.
import { defineMessages } from './i18n';

const t = defineMessages(
  {
    kinds: { tea: '茶室', mahjong: '棋牌室', billiards: '台球', study: '自习室' },
    days: {
      mon: '周一',
      tue: '周二',
      wed: '周三',
      thu: '周四',
      fri: '周五',
      sat: '周六',
      sun: '周日',
      workday: '工作日',
      restday: '休息日',
      holiday: '节假日',
    },
    roles: { door: '房门', street_door: '大门', power: '电源', light: '灯光', speaker: '喇叭', sensor: '传感器' },
    staffRoles: { owner: '店主', manager: '店长', finance: '财务', cleaner: '保洁' },
    orderKinds: {
      booking: '预订',
      loan: '借书',
      topup: '余额充值',
      card: '时长卡',
      purchase: '商品',
      pickup: '上门回收',
    },
    orderStates: {
      pending_review: '待审核',
      pending_payment: '待支付',
      paid: '待使用',
      in_progress: '使用中',
      paused: '已暂停',
      overtime: '已超时',
      settling: '结算中',
      completed: '已完成',
      expired: '已失效',
      cancelled: '已取消',
      refunding: '退款中',
      refunded: '已退款',
      awaiting_pickup: '待取书',
      borrowed: '借阅中',
      overdue: '已逾期',
      returning: '还书中',
      return_abnormal: '还书异常',
      returned: '已还书，待付款',
      settled: '已结清',
      lost: '遗失或损坏',
      disputed: '申诉中',
      fulfilled: '已交付',
      created: '待派单',
      dispatched: '待接单',
      accepted: '待上门',
      weighed: '待确认',
      finished: '已完成',
    },
    paidPurchase: '待取货',
    otherState: '处理中',
    channels: { app: '线上下单', walk_in: '到店扫码', staff: '员工代订', import: '导入', voucher: '团购券' },
    providers: {
      wechat_pay: '微信支付',
      alipay: '支付宝',
      stripe: 'Stripe',
      sandbox: '模拟支付',
      wallet: '余额',
      offline: '线下收款',
    },
    problems: { dirty: '卫生不好', broken: '设施损坏', occupied: '里面有人' },
    walletEntries: {
      topup: '充值',
      payment: '消费',
      refund: '退款',
      withdrawal: '充值退款',
      withdrawal_returned: '充值退款未通过',
      adjustment: '门店调整',
      import: '原有余额转入',
      payout: '收到款项',
      transfer: '提现',
      transfer_returned: '提现退回',
    },
    separator: '、',
    allDay: '全天',
    nextDay: (time: string) => `次日 ${time}`,
  },
  {
    kinds: { tea: 'Tea room', mahjong: 'Mahjong room', billiards: 'Billiard table', study: 'Study seat' },
    days: {
      mon: 'Mon',
      tue: 'Tue',
      wed: 'Wed',
      thu: 'Thu',
      fri: 'Fri',
      sat: 'Sat',
      sun: 'Sun',
      workday: 'Workdays',
      restday: 'Days off',
      holiday: 'Holidays',
    },
    roles: {
      door: 'Door',
      street_door: 'Street door',
      power: 'Power',
      light: 'Light',
      speaker: 'Speaker',
      sensor: 'Sensor',
    },
    staffRoles: { owner: 'Owner', manager: 'Manager', finance: 'Finance', cleaner: 'Cleaner' },
    orderKinds: {
      booking: 'Booking',
      loan: 'Loan',
      topup: 'Wallet top-up',
      card: 'Hour card',
      purchase: 'Purchase',
      pickup: 'Pickup',
    },
    orderStates: {
      pending_review: 'Awaiting approval',
      pending_payment: 'Unpaid',
      paid: 'Upcoming',
      in_progress: 'In progress',
      paused: 'Paused',
      overtime: 'Overtime',
      settling: 'Settling',
      completed: 'Completed',
      expired: 'Expired',
      cancelled: 'Cancelled',
      refunding: 'Refunding',
      refunded: 'Refunded',
      awaiting_pickup: 'Awaiting pickup',
      borrowed: 'On loan',
      overdue: 'Overdue',
      returning: 'Being returned',
      return_abnormal: 'Abnormal return',
      returned: 'Returned, unpaid',
      settled: 'Settled',
      lost: 'Lost or damaged',
      disputed: 'Disputed',
      fulfilled: 'Fulfilled',
      created: 'Requested',
      dispatched: 'Finding a collector',
      accepted: 'Accepted',
      weighed: 'Weighed',
      finished: 'Finished',
    },
    paidPurchase: 'To collect',
    otherState: 'Being processed',
    channels: {
      app: 'Ordered online',
      walk_in: 'Walk-in',
      staff: 'Booked by staff',
      import: 'Imported',
      voucher: 'Group-buy vouchers',
    },
    providers: {
      wechat_pay: 'WeChat Pay',
      alipay: 'Alipay',
      stripe: 'Stripe',
      sandbox: 'Simulated payment',
      wallet: 'Wallet',
      offline: 'Paid in person',
    },
    problems: { dirty: 'Not clean', broken: 'Something is broken', occupied: 'Someone is in it' },
    walletEntries: {
      topup: 'Top-up',
      payment: 'Payment',
      refund: 'Refund',
      withdrawal: 'Withdrawal',
      withdrawal_returned: 'Withdrawal declined',
      adjustment: 'Adjusted by the shop',
      import: 'Balance brought over',
      payout: 'Paid to you',
      transfer: 'Earnings withdrawn',
      transfer_returned: 'Earnings returned',
    },
    separator: ', ',
    allDay: 'all day',
    nextDay: (time) => `${time} next day`,
  },
);

function nameIn(names: Partial<Record<string, string>>, code: string, otherwise = code): string {
  return names[code] ?? otherwise;
}

/** A space's kind is free text: the well-known ones are translated, and others shown as typed. */
export const kindName = (kind: string): string => nameIn(t.kinds, kind);
export const dayName = (day: string): string => nameIn(t.days, day);
export const roleName = (role: string): string => nameIn(t.roles, role);
export const staffRoleName = (role: string): string => nameIn(t.staffRoles, role);
export const orderKindName = (kind: string): string => nameIn(t.orderKinds, kind);
/** A booking that is paid lies ahead, but a purchase waits to be collected, so give the order's `kind` if it is known. */
export const orderStateName = (state: string, kind?: string): string =>
  kind === 'purchase' && state === 'paid' ? t.paidPurchase : nameIn(t.orderStates, state, t.otherState);
export const channelName = (channel: string): string => nameIn(t.channels, channel);
export const providerName = (provider: string): string => nameIn(t.providers, provider);
export const problemName = (problem: string): string => nameIn(t.problems, problem);
export const walletEntryName = (kind: string): string => nameIn(t.walletEntries, kind);
export const joinNames = (names: string[]): string => names.join(t.separator);

/** "Workdays 18:00–02:00 next day", for opening hours, bands and packages. */
export function describeWindow(window: { days?: string[] | null; from?: string | null; to?: string | null }): string {
  const from = window.from ?? '00:00';
  const to = window.to ?? '00:00';
  const end = to === '00:00' ? '24:00' : to <= from ? t.nextDay(to) : to;
  const hours = from === '00:00' && to === '00:00' ? t.allDay : `${from}–${end}`;
  return `${joinNames((window.days ?? []).map(dayName))} ${hours}`.trim();
}
