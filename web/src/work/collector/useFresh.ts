import { onScopeDispose } from 'vue';
import { onNotice, pushConnected, type Notice } from '../../shared/push';
import { useLoad, type Load } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';

/** Loads again on a notice of this `kind`, whenever one may have been missed, and every few seconds while push is down. */
export function useFresh<T>(kind: Notice['type'], read: () => Promise<T>): Load<T> {
  const load = useLoad(read);
  onScopeDispose(onNotice(({ type }) => [kind, 'hello', 'missed', 'clock'].includes(type) && void load.reload()));
  usePolling(load.reload, () => (pushConnected.value && !load.error.value ? 30_000 : 5000));
  return load;
}
