import { onScopeDispose, watch } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { now, syncClock, tickClock } from '../../shared/clock';
import { onNotice } from '../../shared/push';
import { toMillis } from '../../shared/time';
import { useLoad, type Load } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import { rememberContact } from '../shops/contact';
import { stateOf, type Sale } from './saleState';

function pauseFor(sale?: Sale): number {
  if (!sale || stateOf(sale) !== 'running') return 10_000;
  return sale.remaining > 0 ? 1500 : 5000;
}

/** A sale whose stock stays current, and whose start is noticed on the dot. */
export function useLiveSale(id: string): Load<Sale> {
  const sale = useLoad(() => unwrap(api.GET('/sales/{id}', at(id))));

  watch(sale.data, (loaded, before) => {
    if (!loaded) return;
    rememberContact(loaded.shop);
    // An answer is only ever late, and a slow one must not set the countdown back.
    if (!before || toMillis(loaded.now) > now.value) syncClock(loaded.now);
  });

  let timer: ReturnType<typeof setTimeout> | undefined;
  watch([now, sale.data], ([time, loaded]) => {
    clearTimeout(timer);
    const left = loaded ? toMillis(loaded.starts_at) - time : 0;
    if (left > 0 && left < 1000) timer = setTimeout(tickClock, left);
  });
  onScopeDispose(() => clearTimeout(timer));

  // Everyone's countdown ends together, and their requests for the stock should not.
  const spread = 0.7 + Math.random() * 0.6;
  usePolling(sale.reload, () => spread * pauseFor(sale.data.value));
  onScopeDispose(onNotice(({ type }) => type === 'clock' && void sale.reload()));
  return sale;
}
