import { orderStatus } from '../../admin/orders/orderWording';
import type { Status } from '../../admin/ui/tone';
import type { Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { isBooking, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { formatDateTime, formatSpan } from '../../shared/time';
import { orderKindName } from '../../shared/vocabulary';
import { dotted } from '../action';
import { describeWindowOf, isInReview, payoutStatus } from '../pickups/pickups';
import { t as pickups } from '../pickups/pickupWording';
import type { StaffOrder } from '../records';
import { describeItems } from '../sales/purchases';

/** What was bought and when, whatever the kind of order. */
export function describeOrder(order: StaffOrder): { what: string; when: string } {
  const zone = order.shop.timezone;
  if (isBooking(order)) return { what: order.space_name, when: formatSpan(order.start, order.end, zone) };
  if (isPickup(order)) {
    const when = describeWindowOf(order) ?? formatDateTime(order.created_at, zone);
    return { what: dotted(orderKindName(order.kind), order.address), when };
  }
  const what = isPurchase(order)
    ? describeItems(order.items)
    : dotted(orderKindName(order.kind), 'card_name' in order && order.card_name, isLoan(order) && order.title);
  return { what, when: formatDateTime(order.created_at, zone) };
}

/** A pickup's money goes the other way, and is named as such. */
export function describeAmount(order: StaffOrder): string {
  if (!isPickup(order)) return formatMoney(order.total);
  const stands = order.state !== 'cancelled' && order.payout_state !== 'refused';
  const payout = stands && order.payout != null && pickups.pays(formatMoney(order.payout));
  return dotted(payout, order.total > 0 && pickups.fee(formatMoney(order.total))) || '–';
}

/** A pickup is finished even while its payout is held back, which staff need to see. */
export function statusOf(order: StaffOrder): Status {
  const isHeldBack = isPickup(order) && (isInReview(order) || order.payout_state === 'refused');
  return isHeldBack ? payoutStatus(order) : orderStatus(order.state, order.kind);
}

/** Most pickups cost the household nothing. */
export function hasBill(order: Schemas['OrderRecord']): boolean {
  return order.kind !== 'pickup' || order.lines.length + order.payments.length > 0;
}

export function isRunning(state: string): boolean {
  return ['in_progress', 'paused', 'overtime'].includes(state);
}
