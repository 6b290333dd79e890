import { computed, shallowRef } from 'vue';
import { useRouter } from 'vue-router';
import { api, problemOf, unwrap, type Schemas } from '../../shared/api';
import { useMemberAction } from '../account/useMemberAction';
import type { Basket } from './useBasket';

export interface CheckoutProps {
  shopId: string;
  /** The visit that the basket is bought during. */
  visitId?: string;
  basket: Basket;
  reloadShelf: () => Promise<void>;
}

/** Orders the basket and shows the order. `blamed` is the goods that a refusal names. */
export function useCheckout(props: CheckoutProps) {
  const router = useRouter();
  const sent = shallowRef<Basket['lines']>([]);

  async function order(parent_id?: string): Promise<Schemas['Order']> {
    const lines = sent.value.map(({ goods, quantity }) => ({ goods_id: goods.goods_id, quantity }));
    try {
      return await unwrap(api.POST('/purchases', { body: { shop_id: props.shopId, parent_id, lines } }));
    } catch (refusal) {
      const field = problemOf(refusal)?.field;
      // The visit has ended in the meantime, which is no reason to refuse the guest their goods.
      if (parent_id && field === 'parent_id') return order();
      if (field?.startsWith('lines[')) await props.reloadShelf();
      throw refusal;
    }
  }

  const action = useMemberAction(async () => {
    sent.value = props.basket.lines;
    const { id } = await order(props.visitId);
    props.basket.empty();
    await router.push(`/orders/${id}`);
  });

  const blamed = computed(() => {
    const index = /^lines\[(\d+)\]/.exec(problemOf(action.error.value)?.field ?? '')?.[1];
    return index === undefined ? undefined : sent.value[Number(index)]?.goods;
  });
  return { ...action, blamed };
}
