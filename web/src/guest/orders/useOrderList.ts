import { computed, onScopeDispose } from 'vue';
import { api, token, unwrap, type Schemas } from '../../shared/api';
import { onNotice, pushConnected } from '../../shared/push';
import { usePages } from '../../shared/usePages';
import { usePolling } from '../../shared/usePolling';

const PAGE_SIZE = 20;

/** The member's orders, newest first and kept current. It is empty for a guest who is signed out. */
export function useOrderList() {
  const list = usePages<Schemas['Order']>(
    async (cursor) =>
      token.value ? unwrap(api.GET('/orders', { params: { query: { cursor, limit: PAGE_SIZE } } })) : { items: [] },
    [token],
  );

  onScopeDispose(onNotice(({ type }) => type === 'order' && void list.reload()));
  usePolling(list.reload, () => (pushConnected.value ? 60_000 : 10_000));

  return {
    ...list,
    orders: computed(() => list.data.value?.items),
    hasMore: computed(() => Boolean(list.data.value?.next)),
  };
}
