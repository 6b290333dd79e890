// A shop's stock of some goods, in words.
import { catalog, loadGoods } from '../../admin/catalog';
import { t as devices } from '../../admin/devices/deviceWording';
import { nameOf } from '../../admin/lists';
import { can } from '../../admin/session';
import type { Status } from '../../admin/ui/tone';
import { words } from '../../admin/words';
import type { Schemas } from '../../shared/api';
import { formatPrice } from '../../shared/money';
import { fulfilmentName } from '../../shared/salesWording';
import { useLoad } from '../../shared/useLoad';
import { dotted, present } from '../action';
import type { Fact } from '../fact';
import type { Stock } from '../records';
import { useCurrent } from '../useCurrent';
import { spareDoors } from './doors';
import { t } from './stockWording';

/** Both apps have it. */
export const stockPath = (id: string) => `/goods/stocks/${id}`;

/** Keeps the counts in the catalog current while a page shows them. */
export const useLiveStocks = () => useCurrent('board', useLoad(loadGoods));

export const isOnSale = (stock: Stock): boolean => !stock.retired && !stock.goods_retired;

export function matches({ name, category }: Pick<Stock, 'name' | 'category'>, search: string): boolean {
  return `${name} ${category ?? ''}`.toLowerCase().includes(search.toLowerCase());
}

/** Only those who may operate devices know the doors. */
function hasLostDoor({ shop_id, fulfilment, device_id, channel }: Stock): boolean {
  const isThere = spareDoors(shop_id).some((door) => door.device_id === device_id && door.channel === channel);
  return fulfilment === 'door' && can('operate') && !isThere;
}

/** Undefined while all is well. */
export function stockStatus(stock: Stock): Status | undefined {
  if (stock.goods_retired) return { label: words.retired, tone: 'quiet' };
  if (stock.retired) return { label: t.offShelf, tone: 'quiet' };
  if (hasLostDoor(stock)) return { label: t.doorMissing, tone: 'bad' };
  if (stock.remaining === 0) return { label: t.soldOut, tone: 'bad' };
  return stock.remaining <= (stock.low_stock ?? 0) ? { label: t.low, tone: 'warning' } : undefined;
}

export function stockFacts(stock: Stock): Fact[] {
  const { device_id, channel, low_stock, per_member } = stock;
  const door = channel != null && dotted(nameOf(catalog.devices, device_id), devices.channelName(channel));
  return present<Fact>([
    [words.shop, nameOf(catalog.shops, stock.shop_id)],
    [t.price, formatPrice(stock.price)],
    stock.category && [t.category, stock.category],
    [t.fulfilment, dotted(fulfilmentName(stock.fulfilment), door)],
    [t.lowStock, low_stock == null ? words.none : t.lowStockAt(low_stock)],
    [t.perMember, per_member ? t.count(per_member) : words.noLimit],
  ]);
}

/** The stock that an alert is about. The server names only its goods, so goods with one name get no link. */
export function stockLink({ kind, shop_id, place }: Schemas['Alert']) {
  if (kind !== 'low_stock' && kind !== 'goods_door_missing') return undefined;
  const [stock, other] = catalog.stocks.filter((one) => one.shop_id === shop_id && one.name === place);
  return stock && !other ? { to: stockPath(stock.id), label: t.seeStock } : undefined;
}
