import { computed } from 'vue';
import { useLoad } from '../../shared/useLoad';
import { contactId } from './contact';
import { loadShops } from './loadShop';

/** Every shop, and the one that the guest last looked at, for pages that belong to no shop but need one. */
export function useUsualShop() {
  const { data: shops, error, reload } = useLoad(loadShops);
  const shop = computed(() => shops.value?.find(({ id }) => id === contactId.value) ?? shops.value?.[0]);
  /** With no shop open, the phone's own zone is as good as any. */
  const zone = computed(() => shop.value?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
  return { shops, shop, zone, error, reload };
}
