import { onScopeDispose } from 'vue';
import { onNotice, type Notice } from '../shared/push';
import { usePolling } from '../shared/usePolling';

const GATHER_MS = 250;

/**
 * Calls `refresh` when the server reports news of this type, once per burst. It also polls, since some things change
 * without a notice, such as running overtime, and the socket itself can be down.
 */
export function useLive(type: Notice['type'], refresh: () => Promise<unknown>, pollMs = 30_000): void {
  let pending: ReturnType<typeof setTimeout> | undefined;
  const stopListening = onNotice((notice) => {
    if (![type, 'hello', 'clock'].includes(notice.type)) return;
    pending ??= setTimeout(() => {
      pending = undefined;
      void refresh();
    }, GATHER_MS);
  });
  usePolling(refresh, () => pollMs);
  onScopeDispose(() => {
    stopListening();
    clearTimeout(pending);
  });
}
