// Guests' requests for money back: refunds of an order, and withdrawals of a top-up.
import { catalog, zoneOf } from '../../admin/catalog';
import { collects, lends } from '../../admin/lines';
import { nameOf } from '../../admin/lists';
import { formatPhone, t as orders } from '../../admin/orders/orderWording';
import { can, canEverywhere } from '../../admin/session';
import { api, at, unwrap } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { isLoan, isPickup } from '../../shared/orders';
import { formatDateTime } from '../../shared/time';
import { dotted, present, type FormAction } from '../action';
import { useItems, type Item, type Items } from '../item';
import { disputeOf } from '../lending/loanItems';
import { limitedAmount } from '../orders/moneyActions';
import { decisionOn } from '../pickups/pickupItems';
import { isToDecide } from '../pickups/pickups';
import type { RefundRequest, StaffOrder, Withdrawal } from '../records';
import { nightItem } from '../safeguards/approvalItems';
import { t } from './requestWording';
import { reviewState, REVIEW_TONES } from './review';
import { useTransfers } from './transferItems';

/** What both kinds of request show. The `actions` are offered only while it is pending. */
function requestItem(request: RefundRequest | Withdrawal, title: string, actions: FormAction[]): Item {
  const { id, state, shop_id, phone } = request;
  const subject = dotted(title, formatPhone(phone));
  return {
    id,
    icon: 'refund',
    tone: REVIEW_TONES[state],
    title,
    status: { label: t.states[state], tone: REVIEW_TONES[state] },
    place: dotted(nameOf(catalog.shops, shop_id), formatPhone(phone)),
    links: [{ to: `/orders/${request.order_id}`, label: orders.title(request.order_number) }],
    remarks: present([
      'reason' in request && { by: t.guest, text: request.reason },
      request.answer && { by: t.shop, text: request.answer },
    ]),
    history: formatDateTime(request.created_at, zoneOf(shop_id)),
    actions: state === 'pending' ? actions.map((action) => ({ ...action, subject })) : [],
  };
}

function refundReview({ id, amount: asked, refundable, order_kind }: RefundRequest): FormAction[] {
  const approve: FormAction = {
    ...t.approve,
    effect: order_kind === 'card' ? t.cardEffect : t.refundEffect,
    main: true,
    form() {
      const { amount, field } = limitedAmount(refundable, Math.min(asked ?? refundable, refundable));
      return {
        fields: () => present([refundable > 0 && field()]),
        send(reason) {
          // Everything, when that is what was asked for, also ends the visit.
          const body = { amount: !asked && amount.value === refundable ? undefined : amount.value, reason };
          return unwrap(api.POST('/admin/refund-requests/{id}/approve', { ...at(id), body }));
        },
      };
    },
  };
  const send = (reason: string) =>
    unwrap(api.POST('/admin/refund-requests/{id}/reject', { ...at(id), body: { reason } }));
  return present([
    (refundable > 0 || !asked) && approve,
    { ...t.reject, effect: t.rejectEffect, form: () => ({ send }) },
  ]);
}

function withdrawalReview({ id }: Withdrawal): FormAction[] {
  const decide = (verb: 'approve' | 'reject', effect: string): FormAction => ({
    ...t[verb],
    effect,
    main: verb === 'approve',
    form: () => ({
      send: (reason) => unwrap(api.POST(`/admin/withdrawals/{id}/${verb}`, { ...at(id), body: { reason } })),
    }),
  });
  return [decide('approve', t.withdrawalEffect), decide('reject', t.returnEffect)];
}

function refundRequestItem(request: RefundRequest): Item {
  const title = request.amount ? t.asksFor(formatMoney(request.amount)) : t.asksForAll;
  const item = requestItem(request, title, can('refund') ? refundReview(request) : []);
  const limit = request.state === 'pending' && request.refundable > 0 && t.refundable(formatMoney(request.refundable));
  return { ...item, history: dotted(item.history, limit) };
}

function withdrawalItem(withdrawal: Withdrawal): Item {
  const title = t.withdraws(formatMoney(withdrawal.amount));
  const item = requestItem(withdrawal, title, can('account') ? withdrawalReview(withdrawal) : []);
  const { forfeited } = withdrawal;
  return { ...item, history: dotted(item.history, forfeited && t.forfeits(formatMoney(forfeited))) };
}

/** The requests that an order carries, for its own page. */
export function requestsOf(order: StaffOrder): Item[] {
  const { id, number, shop_id, member, refundable, refund_request } = order;
  const about = { order_id: id, order_number: number, order_kind: order.kind, shop_id, phone: member.phone };
  const withdrawal = 'withdrawal' in order && order.withdrawal;
  return present([
    refund_request && refundRequestItem({ ...refund_request, ...about, refundable }),
    withdrawal && withdrawalItem({ ...withdrawal, ...about }),
    order.state === 'pending_review' && nightItem(order),
    isLoan(order) && disputeOf(order),
    isPickup(order) && isToDecide(order) && decisionOn(order),
  ]).map((item) => ({ ...item, place: undefined, links: [] }));
}

/** A wallet belongs to no shop. */
export const mayDecideTransfers = (): boolean => canEverywhere('account');

/** The lists that the signed-in role has, in the state that `view` names. */
export function useRequests(view: () => string): { kind: 'refunds' | 'withdrawals' | 'transfers'; list: Items }[] {
  const state = () => reviewState(view());
  const inState = (cursor?: string) => ({ params: { query: { cursor, state: state() } } });
  const refunds = useItems({
    news: 'alert',
    filters: [state],
    page: (cursor) => unwrap(api.GET('/admin/refund-requests', inState(cursor))),
    describe: refundRequestItem,
    empty: () => ({ icon: 'refund', title: t.noRefunds }),
  });
  const withdrawals = useItems({
    news: 'alert',
    filters: [state],
    page: (cursor) => unwrap(api.GET('/admin/withdrawals', inState(cursor))),
    describe: withdrawalItem,
    empty: () => ({ icon: 'wallet', title: t.noWithdrawals }),
  });
  // Only households and the owners of shared books are paid anything that can be transferred.
  const hasTransfers = mayDecideTransfers() && (collects() || lends());
  return [
    ...(hasTransfers ? [{ kind: 'transfers', list: useTransfers(view) } as const] : []),
    { kind: 'refunds', list: refunds },
    { kind: 'withdrawals', list: withdrawals },
  ];
}
