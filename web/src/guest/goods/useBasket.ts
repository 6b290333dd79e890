import { computed, reactive, watch, type Ref } from 'vue';
import type { Schemas } from '../../shared/api';
import { storedList } from '../../shared/storage';

type Goods = Schemas['ShelfItem'];
export type Basket = ReturnType<typeof useBasket>;

/** The server's limit on one thing in one order. */
export const MOST_QUANTITY = 999;

/** It belongs to the phone and not to the member, so that signing in keeps it. */
const kept = storedList<{ shopId: string; goodsId: string; quantity: number }>('wuren.basket');

export const mostOf = (goods: Goods): number => Math.min(goods.remaining, goods.per_member ?? Infinity, MOST_QUANTITY);

/** What the guest has picked in one shop. It never holds more than the shelf allows. */
export function useBasket(shopId: string, shelf: Readonly<Ref<Goods[] | undefined>>) {
  const lines = computed(() =>
    (shelf.value ?? []).flatMap((goods) => {
      const line = kept.value.find((line) => line.shopId === shopId && line.goodsId === goods.goods_id);
      const quantity = Math.min(line?.quantity ?? 0, mostOf(goods));
      return quantity > 0 ? [{ goods, quantity }] : [];
    }),
  );

  function keep(next: { goods: Goods; quantity: number }[]): void {
    const here = next.map(({ goods, quantity }) => ({ shopId, goodsId: goods.goods_id, quantity }));
    kept.value = [...kept.value.filter((line) => line.shopId !== shopId), ...here.filter((line) => line.quantity > 0)];
  }

  // What was cut must not come back unasked when the shop restocks.
  watch(shelf, (loaded) => loaded && keep(lines.value));

  return reactive({
    lines,
    count: computed(() => lines.value.reduce((sum, { quantity }) => sum + quantity, 0)),
    total: computed(() => lines.value.reduce((sum, { goods, quantity }) => sum + goods.price * quantity, 0)),
    quantityOf: (goods: Goods) => lines.value.find((line) => line.goods.goods_id === goods.goods_id)?.quantity ?? 0,
    set: (goods: Goods, quantity: number) =>
      keep([...lines.value.filter((line) => line.goods.goods_id !== goods.goods_id), { goods, quantity }]),
    empty: () => keep([]),
  });
}
