import { computed, onScopeDispose, ref } from 'vue';
import { api, token, unwrap, type Schemas } from '../../shared/api';
import { onNotice, pushConnected } from '../../shared/push';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';

const PAGE_SIZE = 20;

/** The member's orders, newest first and kept current. It is empty for a guest who is signed out. */
export function useOrderList() {
  const pagesWanted = ref(1);

  // A refresh reads every page on show, since any order on them may have changed.
  const list = useLoad(async () => {
    const orders: Schemas['Order'][] = [];
    let cursor: string | undefined;
    for (let page = 0; token.value && page < pagesWanted.value; page++) {
      const answer = await unwrap(api.GET('/orders', { params: { query: { cursor, limit: PAGE_SIZE } } }));
      orders.push(...answer.items);
      cursor = answer.next ?? undefined;
      if (!cursor) break;
    }
    return { orders, hasMore: cursor !== undefined };
  }, [token, pagesWanted]);

  onScopeDispose(onNotice(({ type }) => type === 'order' && void list.reload()));
  usePolling(list.reload, () => (pushConnected.value ? 60_000 : 10_000));

  return {
    ...list,
    orders: computed(() => list.data.value?.orders),
    hasMore: computed(() => list.data.value?.hasMore),
    showMore: () => (pagesWanted.value += 1),
  };
}
