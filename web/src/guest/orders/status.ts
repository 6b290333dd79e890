import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Tone } from '../ui/tone';

type Order = Schemas['Order'];

const t = defineMessages(
  {
    pending_payment: '待支付',
    paid: '待使用',
    in_progress: '使用中',
    overtime: '已超时',
    owing: '待补缴',
    settling: '结算中',
    completed: '已完成',
    expired: '已失效',
    cancelled: '已取消',
    refunding: '退款中',
    refunded: '已退款',
  },
  {
    pending_payment: 'Unpaid',
    paid: 'Upcoming',
    in_progress: 'In progress',
    overtime: 'Overtime',
    owing: 'Payment due',
    settling: 'Settling',
    completed: 'Completed',
    expired: 'Expired',
    cancelled: 'Cancelled',
    refunding: 'Refunding',
    refunded: 'Refunded',
  },
);

/** Paid for and not yet over, so the door is the guest's or soon will be. */
export function hasVisit(order: Order): boolean {
  return ['paid', 'in_progress', 'overtime'].includes(order.state);
}

export function isOwing(order: Order): boolean {
  return order.state === 'settling' && order.due > 0;
}

/** The guest has something to do about it. */
export function isOpen(order: Order): boolean {
  return order.state === 'pending_payment' || hasVisit(order) || isOwing(order);
}

export function statusOf(order: Order): { text: string; tone: Tone } {
  const names: Partial<Record<string, string>> = t;
  const text = isOwing(order) ? t.owing : (names[order.state] ?? t.settling);
  if (order.state === 'paid' || order.state === 'in_progress') return { text, tone: 'good' };
  return { text, tone: isOpen(order) ? 'warning' : 'quiet' };
}
