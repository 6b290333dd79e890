// A flash sale, live and in words.
import { watch } from 'vue';
import { catalog } from '../../admin/catalog';
import { nameOf } from '../../admin/lists';
import type { Status, Tone } from '../../admin/ui/tone';
import { words } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { now } from '../../shared/clock';
import { formatPrice } from '../../shared/money';
import { describeBenefit } from '../../shared/offerWording';
import { fulfilmentName, saleStateName } from '../../shared/salesWording';
import { DAY, formatCountdown, formatDateTime, formatDuration, MINUTE, toMillis } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePages } from '../../shared/usePages';
import { usePolling } from '../../shared/usePolling';
import { actionsTaken, dotted, present } from '../action';
import type { Fact } from '../fact';
import type { Sale } from '../records';
import { useCurrent } from '../useCurrent';
import { t } from './saleWording';
import { stockPath } from './stocks';
import { t as stocks } from './stockWording';

const TONES: Record<Sale['state'], Tone> = { upcoming: 'coming', running: 'good', ended: 'quiet', stopped: 'quiet' };

export const isOpen = ({ state }: Sale): boolean => state === 'upcoming' || state === 'running';

/** Goods that a sale did not sell go back to the shop, and its `stock` then no longer says how many it offered. */
export const knowsTotal = (sale: Sale): boolean => isOpen(sale) || sale.item?.type !== 'goods';

export const describeProgress = (sale: Sale): string =>
  knowsTotal(sale) ? `${sale.sold} / ${sale.stock}` : String(sale.sold);

export function saleStatus({ state, remaining, held }: Sale): Status {
  if (state === 'running' && remaining + held === 0) return { label: stocks.soldOut, tone: 'warning' };
  return { label: saleStateName(state), tone: TONES[state] };
}

/** The sales of one shop or, for "", of all. */
export function useSales(shopId: () => string = () => '') {
  const page = (cursor?: string) =>
    unwrap(api.GET('/admin/sales', { params: { query: { cursor, shop_id: shopId() || undefined } } }));
  return useCurrent('board', usePages(page, [shopId]));
}

/** Polls rather than listens, since a rush would bring a notice for every order. */
export function useLiveSale(id: string) {
  const sale = useLoad(() => unwrap(api.GET('/admin/sales/{id}', at(id))));
  const isBusy = () => {
    const shown = sale.data.value;
    return shown && isOpen(shown) && toMillis(shown.starts_at) - now.value < MINUTE;
  };
  usePolling(sale.reload, () => (isBusy() ? 1000 : 5000));
  watch(actionsTaken, sale.reload);
  return sale;
}

/** "Ends in 4:59", once that is less than a day away. */
export function describeCountdown(sale: Sale): string | undefined {
  const [moment, phrase] = sale.state === 'upcoming' ? [sale.starts_at, t.startsIn] : [sale.ends_at, t.endsIn];
  return isOpen(sale) && toMillis(moment) - now.value < DAY ? phrase(formatCountdown(moment)) : undefined;
}

export function describeSaleItem({ item, perk }: Sale): string {
  if (item?.type === 'goods') return nameOf(catalog.goods, item.goods_id) || t.items.goods.label;
  if (!perk) return t.items.other.label;
  return dotted(perk.name, perk.type === 'card' ? formatDuration(perk.minutes) : describeBenefit(perk.benefit).value);
}

export function saleFacts(sale: Sale): Fact[] {
  const { item, shop } = sale;
  const goodsId = item?.type === 'goods' && item.goods_id;
  const source = catalog.stocks.find(({ shop_id, goods_id }) => shop_id === sale.shop_id && goods_id === goodsId);
  return present<Fact>([
    [words.shop, shop.name],
    item && [t.item, describeSaleItem(sale), source && stockPath(source.id)],
    [t.price, formatPrice(sale.price)],
    knowsTotal(sale) && [t.stock, stocks.count(sale.stock)],
    [stocks.perMember, stocks.count(sale.per_member)],
    [t.starts, formatDateTime(sale.starts_at, shop.timezone)],
    [t.ends, formatDateTime(sale.ends_at, shop.timezone)],
    [stocks.fulfilment, fulfilmentName(sale.fulfilment)],
    [t.strategy, t.strategies[sale.strategy].label],
  ]);
}
