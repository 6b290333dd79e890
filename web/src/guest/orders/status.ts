import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isCardOrder } from '../../shared/orders';
import { formatDateTime, formatSpan } from '../../shared/time';
import { orderKindName, orderStateName } from '../../shared/vocabulary';
import type { Tone } from '../ui/tone';

type Order = Schemas['Order'];

const t = defineMessages({ owing: '待补缴' }, { owing: 'Payment due' });

export function isRunning(order: Order): boolean {
  return ['in_progress', 'paused', 'overtime'].includes(order.state);
}

/** Paid for and not yet over, so the door is the guest's or soon will be. */
export function hasVisit(order: Order): boolean {
  return order.state === 'paid' || isRunning(order);
}

export function isOwing(order: Order): boolean {
  return order.state === 'settling' && order.due > 0;
}

/** The guest has something to do about it. */
export function isOpen(order: Order): boolean {
  return order.state === 'pending_payment' || hasVisit(order) || isOwing(order);
}

/** What the shop has of the guest's money for this order. */
export function heldFor(order: Order): number {
  return order.paid - order.refunded - order.refunding;
}

export function statusOf(order: Order): { text: string; tone: Tone } {
  const text = isOwing(order) ? t.owing : orderStateName(order.state);
  if (order.state === 'paid' || order.state === 'in_progress') return { text, tone: 'good' };
  return { text, tone: isOpen(order) ? 'warning' : 'quiet' };
}

export function titleOf(order: Order): string {
  if (isBooking(order)) return order.space_name;
  return isCardOrder(order) ? order.card_name : orderKindName(order.kind);
}

/** The time that was booked, or else when the order was made. */
export function timeOf(order: Order): string {
  const zone = order.shop.timezone;
  return isBooking(order) ? formatSpan(order.start, order.end, zone) : formatDateTime(order.created_at, zone);
}
