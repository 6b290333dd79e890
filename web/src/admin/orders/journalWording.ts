import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { wordFor } from '../words';

export const t = defineMessages(
  {
    title: '订单记录',
    hint: '这个订单的每一步：什么时候、由谁、发生了什么。',
    actors: { member: '顾客', staff: '店员', device: '设备', provider: '支付平台', system: '系统' },
    otherEvent: '订单有更新',
    streetDoorEvents: { unlock_requested: '请求开大门', unlock_failed: '大门没有打开' },
    events: {
      created: '提交了预订',
      pay: '已付清，预订生效',
      expire: '没有按时付款，时段已释放',
      revive: '付款迟到，但时段仍空着，预订已恢复',
      cancel: '预订已取消',
      refund: '预订已取消，开始退款',
      start: '开始使用',
      overstay: '到了结束时间，顾客还没有结束',
      finish: '使用结束',
      settle: '账单已结清',
      confirm_refund: '退款全部完成',
      payment_received: '收到付款',
      billed: '算出最终费用',
      refund_requested: '发起退款',
      refund_confirmed: '退款已到账',
      refund_failed: '退款失败',
      unlock_requested: '请求开门',
      door_opened: '房门已打开',
      street_door_opened: '大门已打开',
      unlock_failed: '门没有打开',
      entered: '顾客已进场',
    },
  },
  {
    title: 'Journal',
    hint: 'Every step of this order: what happened, when, and who did it.',
    actors: { member: 'Guest', staff: 'Staff', device: 'Device', provider: 'Payment provider', system: 'Automatic' },
    otherEvent: 'The order was updated',
    streetDoorEvents: {
      unlock_requested: 'Asked to open the street door',
      unlock_failed: 'The street door did not open',
    },
    events: {
      created: 'Booking made',
      pay: 'Paid in full, booking confirmed',
      expire: 'Not paid in time, so the time was released',
      revive: 'Paid late while the time was still free, so the booking stands',
      cancel: 'Booking cancelled',
      refund: 'Booking cancelled, refund started',
      start: 'The visit began',
      overstay: 'The booked time ran out before the guest finished',
      finish: 'The visit ended',
      settle: 'Bill settled',
      confirm_refund: 'All refunds completed',
      payment_received: 'Payment received',
      billed: 'Final bill made',
      refund_requested: 'Refund requested',
      refund_confirmed: 'Refund confirmed',
      refund_failed: 'Refund failed',
      unlock_requested: 'Asked to open the door',
      door_opened: 'The door opened',
      street_door_opened: 'The street door opened',
      unlock_failed: 'The door did not open',
      entered: 'The guest went in',
    },
  },
);

export function describeEvent({ event, reason, amount }: Schemas['JournalEntry']): string {
  const general = wordFor(t.events, event, t.otherEvent);
  const what = reason === 'street' ? wordFor(t.streetDoorEvents, event, general) : general;
  return amount ? `${what} · ${formatMoney(amount)}` : what;
}

export function describeActor({ actor, actor_name }: Schemas['JournalEntry']): string {
  const [kind = ''] = actor.split(':');
  return [wordFor(t.actors, kind, t.actors.system), actor_name].filter(Boolean).join(' · ');
}
