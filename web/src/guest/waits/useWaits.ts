import { onScopeDispose } from 'vue';
import { allPages, api, token } from '../../shared/api';
import { onNotice } from '../../shared/push';
import { MINUTE } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';

/** The times that the member is waiting for. Polling shows when somebody else has taken a freed one. */
export function useWaits() {
  const waits = useLoad(
    async () => (token.value ? allPages((query) => api.GET('/waits', { params: { query } })) : undefined),
    [token],
  );
  onScopeDispose(onNotice(({ type }) => type === 'slot_free' && void waits.reload()));
  usePolling(waits.reload, () => MINUTE);
  return waits;
}
