// How a shop sells some goods, as the form holds it.
import { api, unwrap, type Schemas } from '../../shared/api';
import type { Stock } from '../../staff/records';
import { catalog } from '../catalog';
import { inService } from '../lists';

export type StockDraft = ReturnType<typeof toStockDraft>;

/** A door is one choice in the form, and two fields in the API. */
export const doorKey = (deviceId: string, channel: number) => `${deviceId} ${channel}`;

export function toStockDraft(stock?: Stock) {
  return {
    fulfilment: stock?.fulfilment ?? 'shelf',
    channel: stock?.device_id && stock.channel ? doorKey(stock.device_id, stock.channel) : null,
    low_stock: stock?.low_stock ?? undefined,
    per_member: stock?.per_member ?? undefined,
  };
}

export function fromStockDraft({
  fulfilment,
  channel: door,
  low_stock,
  per_member,
}: StockDraft): Schemas['StockInput'] {
  const [device_id, channel] = fulfilment === 'door' && door ? door.split(' ') : [];
  return { fulfilment, device_id, channel: channel ? Number(channel) : undefined, low_stock, per_member };
}

export type NewStockDraft = ReturnType<typeof newStockDraft>;

export function newStockDraft(shop_id: string) {
  return { ...toStockDraft(), shop_id, quantity: undefined as number | undefined };
}

export function startSelling(goods_id: string, draft: NewStockDraft): Promise<Stock> {
  const body = { ...fromStockDraft(draft), goods_id, shop_id: draft.shop_id, quantity: draft.quantity ?? 0 };
  return unwrap(api.POST('/admin/stocks', { body }));
}

export function shopsWithout(goodsId: string): Schemas['Shop'][] {
  const stocks = catalog.stocks.filter(({ goods_id }) => goods_id === goodsId);
  return inService(catalog.shops).filter(({ id }) => !stocks.some(({ shop_id }) => shop_id === id));
}
