// What a shop can put in a flash sale.
import type { Schemas } from '../../shared/api';
import { isOnSale } from '../../staff/sales/stocks';
import { catalog } from '../catalog';
import { inService, ofShop } from '../lists';

export type ItemType = Schemas['SaleItem']['type'] | 'other';

export interface Candidate {
  id: string;
  name: string;
  item: Schemas['SaleItem'];
  /** What it usually costs. */
  price?: number;
  /** Only goods have these. */
  remaining?: number;
  photo?: string | null;
}

export function candidates(type: ItemType, shopId: string): Candidate[] {
  if (type === 'other') return [];
  if (type === 'goods') {
    return ofShop(catalog.stocks, shopId)
      .filter(isOnSale)
      .map((stock) => ({ ...stock, item: { type, goods_id: stock.goods_id } }));
  }
  return inService<Schemas['CouponOffer'] | Schemas['CardOffer']>(
    type === 'card' ? catalog.cardOffers : catalog.couponOffers,
  )
    .filter(({ limits }) => limits.shop_ids?.includes(shopId) ?? true)
    .map((offer) => ({
      id: offer.id,
      name: offer.name,
      price: 'price' in offer ? offer.price : undefined,
      item: { type, offer_id: offer.id },
    }));
}
