// Finding purchases, putting them into words, and handing them over.
import { formatPhone, t as orders } from '../../admin/orders/orderWording';
import { can } from '../../admin/session';
import { words } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { isPurchase } from '../../shared/orders';
import { describeQuantity, fulfilmentName, isOwed } from '../../shared/salesWording';
import type { paths } from '../../shared/schema';
import { formatDateTime } from '../../shared/time';
import { joinNames } from '../../shared/vocabulary';
import { dotted, present, type FormAction } from '../action';
import { useItems, type Item, type Items } from '../item';
import type { Fact } from '../fact';
import type { StaffPurchase } from '../records';
import { t } from './handoverWording';

export async function readPurchases(query: paths['/admin/purchases']['get']['parameters']['query']) {
  const page = await unwrap(api.GET('/admin/purchases', { params: { query } }));
  return { ...page, items: page.items.filter(isPurchase) };
}

export const describeItems = (items: StaffPurchase['items']): string => joinNames(items.map(describeQuantity));

export const sendFulfilment = ({ id }: StaffPurchase) => unwrap(api.POST('/admin/orders/{id}/fulfil', at(id)));

/** It asks first, since no code has shown that this is the right order. */
export function fulfil(purchase: StaffPurchase): FormAction {
  return {
    ...t.fulfil,
    subject: dotted(describeItems(purchase.items.filter(isOwed)), formatPhone(purchase.member.phone)),
    effect: t.fulfilEffect,
    form: () => ({ send: () => sendFulfilment(purchase) }),
  };
}

export function purchaseFacts({ shop, created_at, parent_id, sale_id, state, unlock_state }: StaffPurchase): Fact[] {
  return present<Fact>([
    [words.shop, shop.name],
    [words.time, formatDateTime(created_at, shop.timezone)],
    parent_id && [t.duringVisit, t.seeVisit, `/orders/${parent_id}`],
    sale_id && [t.sale, t.seeSale, `/sales/${sale_id}`],
    state === 'paid' && unlock_state === 'failed' && [t.door, t.doorFailed],
  ]);
}

function owedItem(purchase: StaffPurchase): Item {
  const { id, number, member, shop, created_at } = purchase;
  const owed = purchase.items.filter(isOwed);
  const ways = new Set(owed.map(({ fulfilment }) => fulfilmentName(fulfilment)));
  return {
    id,
    icon: 'goods',
    tone: 'coming',
    title: describeItems(owed),
    status: purchase.unlock_state === 'failed' ? { label: `${t.door} · ${t.doorFailed}`, tone: 'bad' } : undefined,
    place: dotted(member.name, formatPhone(member.phone)),
    links: [{ to: `/orders/${id}`, label: orders.title(number) }],
    history: dotted(formatDateTime(created_at, shop.timezone), shop.name, ...ways),
    actions: present([can('operate') && fulfil(purchase)]),
  };
}

/** What is paid and not yet handed over, in one shop or, for "", in all. */
export function useOwedPurchases(shopId: () => string = () => ''): Items {
  return useItems({
    news: 'board',
    filters: [shopId],
    page: (cursor) => readPurchases({ cursor, owed: true, shop_id: shopId() || undefined }),
    describe: owedItem,
    empty: () => ({ icon: 'check', title: t.noneOwed }),
  });
}
