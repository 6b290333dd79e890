import { computed } from 'vue';
import { api, unwrap } from '../../shared/api';
import { publicAddress, site } from '../../shared/site';
import { stored } from '../../shared/storage';
import { useLoad } from '../../shared/useLoad';
import { catalog, hasCollectors } from '../catalog';
import { collects, lends, onlyCollects, onlyLends } from '../lines';
import { inService } from '../lists';
import { purposeOf, type Service } from '../services/services';

const STEPS = {
  spaces: ['shop', 'plan', 'space', 'device', 'link'],
  lending: ['shop', 'cabinet', 'books', 'card'],
  pickups: ['shop', 'material', 'collector'],
} as const;

/** What guests need outside a sandbox. Collecting scrap pays money out, and need not take any. */
const REAL_STEPS = {
  spaces: ['address', 'money', 'codes', 'wechat'],
  lending: ['address', 'money', 'codes', 'wechat'],
  pickups: ['codes'],
} as const;

type Line = keyof typeof STEPS;
type Step = (typeof STEPS | typeof REAL_STEPS)[Line][number];

/** The steps to a shop that can take bookings, lend books or collect scrap, and which of them are done. */
export function useChecklist() {
  // The server cannot know these, so this browser remembers them, for the shop that they were done for.
  const firstShopId = () => catalog.shops[0]?.id ?? '';
  const remembered = (key: string) => {
    const shopId = stored(key);
    return computed({ get: () => shopId.value === firstShopId(), set: () => (shopId.value = firstShopId()) });
  };
  const skipped = { device: remembered('wuren.device-skipped'), wechat: remembered('wuren.wechat-skipped') };
  const linkSeen = remembered('wuren.guest-link-seen');
  const cardSeen = remembered('wuren.cabinet-card-seen');

  const chosenLine = stored('wuren.line');
  const canChoose = computed(() => catalog.spaces.length === 0 && !lends() && !collects());
  const line = computed<Line>({
    get() {
      if (!canChoose.value) return onlyLends() ? 'lending' : onlyCollects() ? 'pickups' : 'spaces';
      return chosenLine.value === 'lending' || chosenLine.value === 'pickups' ? chosenLine.value : 'spaces';
    },
    set: (next) => (chosenLine.value = next),
  });
  const steps = computed((): Step[] => {
    const all: Step[] = [...STEPS[line.value]];
    // The last step lets people in, so these come before it.
    if (!site.value?.sandbox) all.splice(-1, 0, ...REAL_STEPS[line.value]);
    return all;
  });
  const liveAccounts = () => inService(catalog.serviceAccounts);
  const has = (service: Service) => liveAccounts().some(({ setup }) => setup.service === service);

  const { data: hasOrders } = useLoad(async () => {
    const { items } = await unwrap(api.GET('/admin/orders', { params: { query: { limit: 1 } } }));
    return items.length > 0;
  });

  const done = computed(() => ({
    shop: inService(catalog.shops).length > 0,
    plan: inService(catalog.plans).length > 0,
    space: inService(catalog.spaces).length > 0,
    device: inService(catalog.devices).length > 0 || skipped.device.value,
    link: linkSeen.value,
    cabinet: inService(catalog.cabinets).length > 0,
    books: catalog.cabinets.some(({ stocked_cells }) => stocked_cells > 0),
    card: cardSeen.value,
    material: inService(catalog.materials).length > 0,
    collector: hasCollectors.value,
    address: !!publicAddress.value,
    money: liveAccounts().some((account) => purposeOf(account) === 'money'),
    codes: has('aliyun_sms'),
    wechat: has('wechat_official') || has('wechat_mini_program') || skipped.wechat.value,
  }));

  // A shop that takes orders has been set up, whichever browser it was done in.
  const needed = computed(() => {
    const { shop, space, cabinet, collector } = done.value;
    if (!shop || !(space || cabinet || collector)) return true;
    return hasOrders.value === false && steps.value.some((step) => step !== 'plan' && !done.value[step]);
  });

  return { line, canChoose, steps, done, needed, skipped, linkSeen, cardSeen };
}
