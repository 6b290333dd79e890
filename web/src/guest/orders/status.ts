import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isCardOrder, isLoan, isPickup, isPurchase, type Purchase } from '../../shared/orders';
import { describeQuantity } from '../../shared/salesWording';
import { formatDateTime, formatSpan } from '../../shared/time';
import { orderKindName, orderStateName } from '../../shared/vocabulary';
import { describeLoan } from '../loans/describeLoan';
import type { Tone } from '../ui/tone';

type Order = Schemas['Order'];

const t = defineMessages(
  {
    owing: '待补缴',
    unreported: '待书柜确认',
    basket: (first: string, others: number) => `${first}等 ${others + 1} 种商品`,
  },
  { owing: 'Payment due', unreported: 'Unconfirmed', basket: (first, others) => `${first} and ${others} more` },
);

export function isRunning(order: Order): boolean {
  return ['in_progress', 'paused', 'overtime'].includes(order.state);
}

/** Paid for and not yet over, so the door is the guest's or soon will be. */
export function hasVisit(order: Order): boolean {
  return isBooking(order) && (order.state === 'paid' || isRunning(order));
}

export function isOwing(order: Order): boolean {
  return ['settling', 'returned', 'lost'].includes(order.state) && order.due > 0;
}

/** A book is held for the member, or they have it. */
export function hasBook(order: Order): boolean {
  return (
    isLoan(order) &&
    ['awaiting_pickup', 'borrowed', 'overdue', 'returning', 'return_abnormal'].includes(order.loan_state)
  );
}

/** Its hold ran out after the cell was opened, so it may yet become a loan. After a failed unlock it will not. */
export function isUnreported(order: Order): boolean {
  return isLoan(order) && order.loan_state === 'expired' && order.awaits_report && !order.blameless;
}

/** A collector is sought, is coming, or has weighed the scrap. */
function isBeingCollected(order: Order): boolean {
  return isPickup(order) && ['created', 'dispatched', 'accepted', 'weighed'].includes(order.state);
}

/** The guest has something to do about it. */
export function isOpen(order: Order): boolean {
  return (
    ['pending_review', 'pending_payment', 'paid'].includes(order.state) ||
    isRunning(order) ||
    hasBook(order) ||
    isBeingCollected(order) ||
    isOwing(order) ||
    order.state === 'disputed'
  );
}

/** What the shop has of the guest's money for this order. */
export function heldFor(order: Order): number {
  return order.paid - order.refunded - order.refunding;
}

export function statusOf(order: Order): { text: string; tone: Tone } {
  if (isUnreported(order)) return { text: t.unreported, tone: 'warning' };
  const text = isOwing(order) ? t.owing : orderStateName(order.state, order.kind);
  if (['paid', 'in_progress', 'awaiting_pickup', 'borrowed', 'returning'].includes(order.state))
    return { text, tone: 'good' };
  if (isBeingCollected(order) && order.state !== 'weighed') return { text, tone: 'good' };
  return { text, tone: isOpen(order) ? 'warning' : 'quiet' };
}

/** What was cancelled is left out, unless everything was. */
function describeItems({ items }: Purchase): string {
  const kept = items.filter(({ state }) => state !== 'released');
  const [first, ...others] = kept.length > 0 ? kept : items;
  if (!first) return '';
  return others.length > 0 ? t.basket(first.name, others.length) : describeQuantity(first);
}

export function titleOf(order: Order): string {
  if (isBooking(order)) return order.space_name;
  if (isLoan(order)) return order.title;
  if (isPurchase(order)) return describeItems(order);
  return isCardOrder(order) ? order.card_name : orderKindName(order.kind);
}

/** The time that was booked, or what a loan is waiting for, or else when the order was made. */
export function timeOf(order: Order): string {
  if (isLoan(order)) return describeLoan(order);
  const zone = order.shop.timezone;
  if (isPickup(order) && order.window_start && order.window_end)
    return formatSpan(order.window_start, order.window_end, zone);
  return isBooking(order) ? formatSpan(order.start, order.end, zone) : formatDateTime(order.created_at, zone);
}
