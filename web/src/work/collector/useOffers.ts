import { computed, reactive, ref, watch } from 'vue';
import { api, unwrap } from '../../shared/api';
import { now } from '../../shared/clock';
import { toMillis } from '../../shared/time';
import { buzz } from './buzz';
import { useFresh } from './useFresh';

/** The offers that stand. No notice says that one has lapsed, so the server's clock decides. */
export function useOffers() {
  const { data, error, reload } = useFresh('offer', async () => (await unwrap(api.GET('/collector/offers'))).items);
  const open = computed(() => data.value?.filter(({ expires_at }) => toMillis(expires_at) > now.value) ?? []);

  watch(data, (latest = [], earlier = []) => {
    const hasNews = latest.some(({ order_id }) => earlier.every((known) => known.order_id !== order_id));
    if (hasNews) buzz();
  });
  /** The pickup that the collector last tried to accept. */
  const claimed = ref<string>();
  return reactive({ open, claimed, error, reload });
}
