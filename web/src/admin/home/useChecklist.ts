import { computed } from 'vue';
import { api, unwrap } from '../../shared/api';
import { stored } from '../../shared/storage';
import { useLoad } from '../../shared/useLoad';
import { catalog, inService } from '../catalog';

/** The steps to a shop that can take bookings, and which of them are done. */
export function useChecklist() {
  // The server cannot know these two, so this browser remembers them, for the shop that they were done for.
  const firstShopId = () => catalog.shops[0]?.id ?? '';
  const remembered = (key: string) => {
    const shopId = stored(key);
    return computed({ get: () => shopId.value === firstShopId(), set: () => (shopId.value = firstShopId()) });
  };
  const deviceSkipped = remembered('wuren.device-skipped');
  const linkSeen = remembered('wuren.guest-link-seen');

  const { data: hasOrders } = useLoad(async () => {
    const { items } = await unwrap(api.GET('/admin/orders', { params: { query: { limit: 1 } } }));
    return items.length > 0;
  });

  const done = computed(() => ({
    shop: inService(catalog.shops).length > 0,
    plan: inService(catalog.plans).length > 0,
    space: inService(catalog.spaces).length > 0,
    device: inService(catalog.devices).length > 0 || deviceSkipped.value,
    link: linkSeen.value,
  }));

  // A shop that takes orders has been set up, whichever browser it was done in.
  const needed = computed(
    () =>
      !done.value.space || !done.value.shop || (hasOrders.value === false && !(done.value.device && done.value.link)),
  );
  return { done, needed, deviceSkipped, linkSeen };
}
