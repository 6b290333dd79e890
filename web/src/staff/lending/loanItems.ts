// The loans that wait for staff: abnormal returns and disputes.
import { catalog, zoneOf } from '../../admin/catalog';
import { nameOf } from '../../admin/lists';
import { formatPhone, t as orders } from '../../admin/orders/orderWording';
import { can } from '../../admin/session';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { isLoan } from '../../shared/orders';
import { formatDateTime, formatMoment } from '../../shared/time';
import { dotted, present, type FormAction } from '../action';
import { useItems, type Item, type Items } from '../item';
import type { StaffLoan } from '../records';
import { reviewState, REVIEW_TONES } from '../requests/review';
import { t as requests } from '../requests/requestWording';
import { openCellOf } from './cellActions';
import { cellPath } from './cells';
import { describePlace } from './copies';
import { findingActions } from './findings';
import { t } from './loanWording';

type Dispute = Omit<Schemas['StaffLoanDispute'], 'order_kind' | 'order_number'>;
type LoanFilter = { state?: Schemas['LoanState']; open?: boolean; title_id?: string; cabinet_id?: string };

export async function readLoans(query: LoanFilter & { cursor?: string }) {
  const page = await unwrap(api.GET('/admin/loans', { params: { query } }));
  return { ...page, items: page.items.filter(isLoan) };
}

function abnormalReturnItem(loan: StaffLoan): Item {
  const { id, title, member, cabinet_id, cell, due_at, return_photo } = loan;
  const who = dotted(member.name, formatPhone(member.phone));
  const whatIsInside = loan.findings.filter((finding) => finding === 'found' || finding === 'not_found');
  const findings = findingActions(loan, whatIsInside).map((action) => ({ ...action, subject: dotted(title, who) }));
  return {
    id,
    icon: 'book',
    tone: 'bad',
    title,
    place: who,
    links: present([
      cabinet_id && cell && { to: cellPath(cabinet_id, cell), label: describePlace(loan) },
      { to: `/orders/${id}`, label: orders.title(loan.number) },
    ]),
    advice: t.abnormalAdvice,
    history: due_at ? t.dueOn(formatMoment(due_at, loan.shop.timezone)) : undefined,
    photos: present([return_photo]),
    actions: can('operate') ? present([openCellOf(loan), ...findings]) : [],
  };
}

export function useAbnormalReturns(): Items {
  return useItems({
    news: 'alert',
    filters: [],
    page: (cursor) => readLoans({ cursor, state: 'return_abnormal' }),
    describe: abnormalReturnItem,
    empty: () => ({ icon: 'check', title: t.noAbnormal }),
  });
}

function verdicts({ id, title, phone }: Dispute): FormAction[] {
  const decide = (verb: 'approve' | 'reject', wording: typeof t.uphold): FormAction => ({
    ...wording,
    subject: dotted(title, formatPhone(phone)),
    main: verb === 'approve',
    form: () => ({
      send: (reason) => unwrap(api.POST(`/admin/loan-disputes/{id}/${verb}`, { ...at(id), body: { reason } })),
    }),
  });
  return [decide('approve', t.uphold), decide('reject', t.reject)];
}

function disputeItem(dispute: Dispute): Item {
  const { id, state, shop_id, reason, answer, total } = dispute;
  const tone = REVIEW_TONES[state];
  return {
    id,
    icon: 'book',
    tone,
    title: t.dispute(dispute.title),
    status: { label: t.disputeStates[state], tone },
    place: dotted(nameOf(catalog.shops, shop_id), formatPhone(dispute.phone)),
    links: [{ to: `/orders/${dispute.order_id}`, label: t.evidence }],
    remarks: present([{ by: requests.guest, text: reason }, answer && { by: requests.shop, text: answer }]),
    history: dotted(formatDateTime(dispute.created_at, zoneOf(shop_id)), total > 0 && t.billThen(formatMoney(total))),
    actions: state === 'pending' && can('refund') ? verdicts(dispute) : [],
  };
}

/** A loan's latest dispute, for its own page. */
export function disputeOf({ id, shop_id, member, title, dispute }: StaffLoan): Item | undefined {
  return dispute ? disputeItem({ ...dispute, order_id: id, shop_id, phone: member.phone, title }) : undefined;
}

export function useDisputes(view: () => string): Items {
  return useItems({
    news: 'alert',
    filters: [view],
    page: (cursor) =>
      unwrap(api.GET('/admin/loan-disputes', { params: { query: { cursor, state: reviewState(view()) } } })),
    describe: disputeItem,
    empty: () => ({ icon: 'check', title: t.noDisputes }),
  });
}
