import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import type { Loan } from '../../shared/orders';
import { formatDateTime, formatDay, formatMoment, localDate } from '../../shared/time';

const t = defineMessages(
  {
    deposit: (amount: string) => `待付押金 ${amount}`,
    owing: (amount: string) => `待支付 ${amount}`,
    pickUp: (cabinet: string, time: string) => `${time} 前到${cabinet}取书`,
    due: (time: string) => `${time} 前归还`,
    fine: (amount: string) => `逾期费已有 ${amount}`,
    returning: '等待书柜确认',
    abnormal: '等待门店核实',
    returned: (day: string) => `${day}归还`,
  },
  {
    deposit: (amount) => `${amount} deposit to pay`,
    owing: (amount) => `${amount} to pay`,
    pickUp: (cabinet, time) => `At ${cabinet} until ${time}`,
    due: (time) => `Due ${time}`,
    fine: (amount) => `${amount} in fines so far`,
    returning: 'Waiting for the cabinet',
    abnormal: 'The shop is checking',
    returned: (day) => `Returned: ${day}`,
  },
);

/** What matters most about a loan just now, in a few words. */
export function describeLoan(loan: Loan): string {
  const { loan_state: state, held_until, due_at, returned_at } = loan;
  const zone = loan.shop.timezone;
  const moment = (instant: string) => formatMoment(instant, zone);
  if (state === 'pending_payment') return t.deposit(formatPrice(loan.due));
  if (state === 'awaiting_pickup' && held_until) return t.pickUp(loan.cabinet_name ?? '', moment(held_until));
  if (state === 'overdue' && loan.total) return t.fine(formatPrice(loan.total));
  if ((state === 'borrowed' || state === 'overdue') && due_at) return t.due(moment(due_at));
  if (state === 'returning') return t.returning;
  if (state === 'return_abnormal') return t.abnormal;
  if (loan.due > 0) return t.owing(formatPrice(loan.due));
  return returned_at
    ? t.returned(formatDay(localDate(returned_at, zone), zone))
    : formatDateTime(loan.created_at, zone);
}
