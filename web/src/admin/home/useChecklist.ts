import { computed } from 'vue';
import { api, unwrap } from '../../shared/api';
import { site } from '../../shared/site';
import { stored } from '../../shared/storage';
import { useLoad } from '../../shared/useLoad';
import { catalog, collects, hasCollectors, inService, lends, onlyCollects, onlyLends } from '../catalog';
import { purposeOf } from '../services/services';

const STEPS = {
  spaces: ['shop', 'plan', 'space', 'device', 'link'],
  lending: ['shop', 'cabinet', 'books', 'card'],
  pickups: ['shop', 'material', 'collector'],
} as const;

type Step = (typeof STEPS)[keyof typeof STEPS][number] | 'services';

/** The steps to a shop that can take bookings, lend books or collect scrap, and which of them are done. */
export function useChecklist() {
  // The server cannot know these three, so this browser remembers them, for the shop that they were done for.
  const firstShopId = () => catalog.shops[0]?.id ?? '';
  const remembered = (key: string) => {
    const shopId = stored(key);
    return computed({ get: () => shopId.value === firstShopId(), set: () => (shopId.value = firstShopId()) });
  };
  const deviceSkipped = remembered('wuren.device-skipped');
  const linkSeen = remembered('wuren.guest-link-seen');
  const cardSeen = remembered('wuren.cabinet-card-seen');

  const chosenLine = stored('wuren.line');
  const canChoose = computed(() => catalog.spaces.length === 0 && !lends() && !collects());
  const line = computed<keyof typeof STEPS>({
    get() {
      if (!canChoose.value) return onlyLends() ? 'lending' : onlyCollects() ? 'pickups' : 'spaces';
      return chosenLine.value === 'lending' || chosenLine.value === 'pickups' ? chosenLine.value : 'spaces';
    },
    set: (next) => (chosenLine.value = next),
  });
  const steps = computed((): Step[] => {
    const all: Step[] = [...STEPS[line.value]];
    // The last step lets people in, and outside a sandbox they can do nothing without these.
    if (!site.value?.sandbox) all.splice(-1, 0, 'services');
    return all;
  });
  const liveAccounts = () => inService(catalog.serviceAccounts);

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
    cabinet: inService(catalog.cabinets).length > 0,
    books: catalog.cabinets.some(({ stocked_cells }) => stocked_cells > 0),
    card: cardSeen.value,
    material: inService(catalog.materials).length > 0,
    collector: hasCollectors.value,
    services:
      liveAccounts().some(({ setup }) => setup.service === 'aliyun_sms') &&
      // Collecting scrap pays money out, and need not take any.
      (line.value === 'pickups' || liveAccounts().some((account) => purposeOf(account) === 'money')),
  }));

  // A shop that takes orders has been set up, whichever browser it was done in.
  const needed = computed(() => {
    const { shop, space, cabinet, collector } = done.value;
    if (!shop || !(space || cabinet || collector)) return true;
    return hasOrders.value === false && steps.value.some((step) => step !== 'plan' && !done.value[step]);
  });

  return { line, canChoose, steps, done, needed, deviceSkipped, linkSeen, cardSeen };
}
