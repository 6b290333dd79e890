import type { WatchSource } from 'vue';
import { usePages } from '../../shared/usePages';
import { allPages, api, at, unwrap } from '../../shared/api';
import { isBooking, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { useLoad } from '../../shared/useLoad';
import { useCurrent } from '../useCurrent';

type Filters = Partial<Record<'shop_id' | 'member_id' | 'state' | 'q', string>>;

/** A live list of orders. A filter that is "" is not applied. */
export function useOrders(filters: () => Filters) {
  const applied = (): Filters => Object.fromEntries(Object.entries(filters()).filter(([, value]) => value));
  const changed: WatchSource = () => JSON.stringify(filters());
  const page = (cursor?: string) => unwrap(api.GET('/admin/orders', { params: { query: { cursor, ...applied() } } }));
  return useCurrent('board', usePages(page, [changed]));
}

async function purchasesDuring(parent_id: string) {
  const orders = await allPages((page) => api.GET('/admin/purchases', { params: { query: { ...page, parent_id } } }));
  return orders.filter(isPurchase).reverse();
}

export function useOrder(id: string) {
  const record = useLoad(async () => {
    const [order, journal] = await Promise.all([
      unwrap(api.GET('/admin/orders/{id}', at(id))),
      allPages((query) => api.GET('/admin/orders/{id}/journal', { params: { path: { id }, query } })),
    ]);
    const messages = isLoan(order) ? (await unwrap(api.GET('/admin/orders/{id}/messages', at(id)))).items : undefined;
    const purchases = isBooking(order) || isLoan(order) ? await purchasesDuring(id) : [];
    const offers = isPickup(order) ? (await unwrap(api.GET('/admin/orders/{id}/offers', at(id)))).items : undefined;
    const hadPower = isBooking(order) && (order.entered_at || order.code_shown);
    const readings = hadPower ? await unwrap(api.GET('/admin/orders/{id}/readings', at(id))) : undefined;
    return { order, journal, messages, purchases, offers, readings };
  });
  return useCurrent('board', record);
}
