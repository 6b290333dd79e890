import { onScopeDispose } from 'vue';
import { allPages, api, token } from '../../shared/api';
import { isPurchase } from '../../shared/orders';
import { onNotice, pushConnected } from '../../shared/push';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';

/** The member's purchases during one visit or in one sale, kept current. A guest who is signed out has none. */
export function usePurchases(only: { parent_id: string } | { sale_id: string }) {
  const purchases = useLoad(async () => {
    if (!token.value) return [];
    return (await allPages((page) => api.GET('/purchases', { params: { query: { ...page, ...only } } }))).filter(
      isPurchase,
    );
  }, [token]);

  onScopeDispose(onNotice(({ type }) => type === 'order' && void purchases.reload()));
  usePolling(purchases.reload, () => (pushConnected.value ? 60_000 : 15_000));
  return purchases;
}
