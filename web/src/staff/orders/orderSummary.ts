import { isBooking, isLoan, isPurchase } from '../../shared/orders';
import { formatDateTime, formatSpan } from '../../shared/time';
import { orderKindName } from '../../shared/vocabulary';
import { dotted } from '../action';
import type { StaffOrder } from '../records';
import { describeItems } from '../sales/purchases';

/** What was bought and when, whatever the kind of order. */
export function describeOrder(order: StaffOrder): { what: string; when: string } {
  const zone = order.shop.timezone;
  if (isBooking(order)) return { what: order.space_name, when: formatSpan(order.start, order.end, zone) };
  const what = isPurchase(order)
    ? describeItems(order.items)
    : dotted(orderKindName(order.kind), 'card_name' in order && order.card_name, isLoan(order) && order.title);
  return { what, when: formatDateTime(order.created_at, zone) };
}

export function isRunning(state: string): boolean {
  return ['in_progress', 'paused', 'overtime'].includes(state);
}
