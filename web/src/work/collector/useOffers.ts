import { computed, reactive, ref, watch } from 'vue';
import { api, unwrap } from '../../shared/api';
import { now } from '../../shared/clock';
import { toMillis } from '../../shared/time';
import { useFresh } from './useFresh';

const BUZZ_MS = [200, 100, 200];

/** The offers that stand. No notice says that one has lapsed, so the server's clock decides. */
export function useOffers() {
  const { data, error, reload } = useFresh('offer', async () => (await unwrap(api.GET('/collector/offers'))).items);
  const open = computed(() => data.value?.filter(({ expires_at }) => toMillis(expires_at) > now.value) ?? []);

  watch(data, (latest = [], earlier = []) => {
    const hasNews = latest.some(({ order_id }) => earlier.every((known) => known.order_id !== order_id));
    // Safari cannot vibrate, and Chrome refuses until the page has been touched.
    if (hasNews && 'vibrate' in navigator && navigator.userActivation?.hasBeenActive !== false)
      navigator.vibrate(BUZZ_MS);
  });
  /** The pickup that the collector last tried to accept. */
  const claimed = ref<string>();
  return reactive({ open, claimed, error, reload });
}
