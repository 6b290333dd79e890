import { formatDateTime } from '../../shared/time';
import { orderStateName } from '../../shared/vocabulary';
import { dotted, present } from '../action';
import type { Fact } from '../fact';
import type { StaffLoan } from '../records';
import { cellPath } from './cells';
import { describePlace } from './copies';
import { isComingBack } from './findings';
import { t } from './loanWording';

export function loanFacts(loan: StaffLoan): Fact[] {
  const { cabinet_id, cell } = loan;
  const moment = (label: string, instant?: string | null): Fact | undefined =>
    instant ? [label, formatDateTime(instant, loan.shop.timezone)] : undefined;
  const placeLabel = loan.returned_at || isComingBack(loan) ? t.returnAt : t.lastCell;
  return present<Fact>([
    [t.book, dotted(loan.title, loan.author, loan.shared && t.shared)],
    loan.state !== loan.loan_state && [t.beneath, orderStateName(loan.loan_state)],
    cabinet_id && cell && [placeLabel, describePlace(loan), cellPath(cabinet_id, cell)],
    loan.unlock === 'failed' ? [t.cabinetSays, t.unlockFailed] : loan.awaits_report && [t.cabinetSays, t.awaitsReport],
    loan.channel !== 'import' && moment(t.reserved, loan.created_at),
    loan.state === 'awaiting_pickup' && moment(t.heldUntil, loan.held_until),
    moment(t.pickedUp, loan.picked_up_at),
    moment(t.due, loan.due_at),
    moment(t.returned, loan.returned_at),
    loan.loss && [t.loss, t.losses[loan.loss]],
  ]);
}
