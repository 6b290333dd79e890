import { formatPhone } from '../../admin/orders/orderWording';
import { can } from '../../admin/session';
import { thisMinute } from '../../shared/clock';
import { isBooking, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { toMillis } from '../../shared/time';
import { dotted, present, type FormAction } from '../action';
import { openCellOf } from '../lending/cellActions';
import { findingActions, isComingBack } from '../lending/findings';
import { pickupActions } from '../pickups/pickupActions';
import { isToDecide } from '../pickups/pickups';
import type { StaffBooking, StaffLoan, StaffOrder } from '../records';
import { fulfil } from '../sales/purchases';
import { openDoor, switchPower } from '../spaces/deviceActions';
import { cancel, chargeDamage, isOwedFor, refund, waive } from './moneyActions';
import { describeOrder, isRunning } from './orderSummary';
import { dealsFor, redeemVoucher } from './redeemVoucher';
import { admit, extend, finish, move } from './visitActions';

const ENDED = ['settling', 'completed'];

function bookingActions(order: StaffBooking): FormAction[] {
  const running = isRunning(order.state);
  const standing = running || order.state === 'paid';
  const hasBegun = running || ENDED.includes(order.state);
  return present([
    standing && openDoor(order.space_id),
    standing && !order.entered_at && toMillis(order.opens_at) <= toMillis(thisMinute.value) && admit(order),
    standing && switchPower(order.space_id),
    dealsFor(order).length > 0 && redeemVoucher(order),
    order.can_extend && extend(order),
    standing && move(order),
    hasBegun && { ...finish(order), main: order.state === 'overtime' },
    hasBegun && chargeDamage(order),
  ]);
}

function loanActions(loan: StaffLoan): FormAction[] {
  return present([(isComingBack(loan) || loan.awaits_report) && openCellOf(loan), ...findingActions(loan)]);
}

function canBeCalledOff(order: StaffOrder): boolean {
  const { state, can_request_refund } = order;
  if (isLoan(order)) return ['pending_payment', 'awaiting_pickup'].includes(state) && !order.awaits_report;
  // A pickup is called off by an action of its own.
  if (isPickup(order)) return false;
  return can_request_refund || state === 'pending_payment' || state === 'paid';
}

function refundActions(order: StaffOrder): FormAction[] {
  return present([
    isOwedFor(order) && waive(order),
    order.refundable > 0 ? refund(order) : canBeCalledOff(order) && cancel(order),
  ]);
}

/** What the signed-in role can do with an order in its present state. */
export function orderActions(order: StaffOrder): FormAction[] {
  const { what, when } = describeOrder(order);
  const subject = dotted(what, when, formatPhone(order.member.phone));
  return [
    ...(can('operate') && isBooking(order) ? bookingActions(order) : []),
    ...(can('operate') && isLoan(order) ? loanActions(order) : []),
    ...(can('operate') && isPurchase(order) && order.state === 'paid' ? [{ ...fulfil(order), main: true }] : []),
    // One that waits for a decision offers these beside the question.
    ...(isPickup(order) && !isToDecide(order) ? pickupActions(order) : []),
    ...(can('refund') ? refundActions(order) : []),
  ].map((action) => ({ ...action, subject }));
}
