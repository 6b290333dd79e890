import { onScopeDispose, watch } from 'vue';
import type { Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { isBooking, isLoan, isPurchase } from '../../shared/orders';
import { onNotice, pushConnected } from '../../shared/push';
import { useLoad, type Load } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import { rememberContact } from '../shops/contact';
import { loadOrder } from './loadOrder';

/** An order that stays current: by push, by polling when push is down, and each minute for the running cost. */
export function useLiveOrder(id: string): Load<Schemas['Order']> {
  const order = useLoad(() => loadOrder(id), [thisMinute]);
  watch(order.data, (loaded) => loaded && rememberContact(loaded.shop));

  const stop = onNotice(({ type, data }) => {
    // A collector's position changes nothing in the order.
    if (type === 'approach') return;
    if (type === 'hello' || type === 'clock' || data?.order_id === id) void order.reload();
  });
  onScopeDispose(stop);

  usePolling(order.reload, () => {
    // A guest waiting at the door cannot wait to find out that the socket has silently died.
    const current = order.data.value;
    if (current && isBooking(current) && current.unlock?.state === 'opening') return 1000;
    if (current && isPurchase(current) && current.unlock_state === 'opening') return 1000;
    if (current && isLoan(current) && current.awaits_report) return current.unlock === 'opening' ? 1000 : 3000;
    return pushConnected.value && !order.error.value ? 30_000 : 3000;
  });
  return order;
}
