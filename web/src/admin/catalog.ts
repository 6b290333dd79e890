// What the owner has set up. The lists are short and nearly every page needs names from them, so they are kept whole.
import { ref, shallowReactive } from 'vue';
import { allPages, api, unwrap, type PageReader, type Schemas } from '../shared/api';
import { refreshSite } from '../shared/site';
import { byId } from './lists';
import { can } from './session';

export const DEFAULT_ZONE = 'Asia/Shanghai';

export const catalog = shallowReactive({
  shops: [] as Schemas['Shop'][],
  spaces: [] as Schemas['Space'][],
  plans: [] as Schemas['RatePlan'][],
  devices: [] as Schemas['Device'][],
  cabinets: [] as Schemas['CabinetSummary'][],
  goods: [] as Schemas['Goods'][],
  stocks: [] as Schemas['Stock'][],
  materials: [] as Schemas['Material'][],
  calendars: [] as Schemas['Calendar'][],
  topupOffers: [] as Schemas['TopupOffer'][],
  couponOffers: [] as Schemas['CouponOffer'][],
  cardOffers: [] as Schemas['CardOffer'][],
  voucherDeals: [] as Schemas['VoucherDeal'][],
  serviceAccounts: [] as Schemas['ServiceAccount'][],
  staff: [] as Schemas['StaffAccount'][],
});

const retiredLast = (a: { retired: boolean }, b: { retired: boolean }) => Number(a.retired) - Number(b.retired);

/** Oldest first, as the owner entered them, with the retired ones last. Empty for a role that may not read them. */
async function listOf<T extends { retired: boolean }>(allowed: boolean, page: PageReader<T>): Promise<T[]> {
  const newestFirst = allowed ? await allPages(page) : [];
  return newestFirst.reverse().sort(retiredLast);
}

async function loadDevices(): Promise<void> {
  catalog.devices = await listOf(can('operate'), (query) => api.GET('/admin/devices', { params: { query } }));
}

/** Reads one shop's devices afresh, or every shop's for "". */
export async function refreshDevices(shopId: string): Promise<void> {
  if (!shopId) return loadDevices();
  const fresh = await listOf(can('operate'), (page) =>
    api.GET('/admin/devices', { params: { query: { ...page, shop_id: shopId } } }),
  );
  // A map keeps each device in its place.
  catalog.devices = [...new Map([...catalog.devices, ...fresh].map((device) => [device.id, device])).values()];
}

export async function loadCabinets(): Promise<void> {
  catalog.cabinets = await listOf(can('view'), (query) => api.GET('/admin/cabinets', { params: { query } }));
}

/** Unlike the other lists, these come oldest first. */
export async function loadGoods(): Promise<void> {
  if (!can('view')) return;
  const [goods, stocks] = await Promise.all([
    allPages((query) => api.GET('/admin/goods', { params: { query } })),
    allPages((query) => api.GET('/admin/stocks', { params: { query } })),
  ]);
  Object.assign(catalog, { goods: goods.sort(retiredLast), stocks });
}

/** Whether there has ever been a flash sale, which needs no goods. */
export const hasSales = ref(false);

async function loadHasSales(): Promise<void> {
  const sales = can('view') && (await unwrap(api.GET('/admin/sales', { params: { query: { limit: 1 } } })));
  hasSales.value = sales && sales.items.length > 0;
}

/** Collectors can be too many to keep here. */
export const hasCollectors = ref(false);

async function loadPickupSetUp(): Promise<void> {
  if (!can('view')) return;
  const [materials, collectors] = await Promise.all([
    allPages((query) => api.GET('/admin/materials', { params: { query } })),
    unwrap(api.GET('/admin/collectors', { params: { query: { limit: 1 } } })),
  ]);
  catalog.materials = materials.sort(retiredLast);
  hasCollectors.value = collectors.items.length > 0;
}

export async function loadCalendars(): Promise<void> {
  catalog.calendars = can('view') ? (await unwrap(api.GET('/admin/calendars'))).items : [];
}

export async function loadCatalog(): Promise<typeof catalog> {
  const [shops, spaces, plans, topupOffers, couponOffers, cardOffers, voucherDeals, serviceAccounts, staff] =
    await Promise.all([
      listOf(true, (query) => api.GET('/admin/shops', { params: { query } })),
      listOf(can('view'), (query) => api.GET('/admin/spaces', { params: { query } })),
      listOf(can('view'), (query) => api.GET('/admin/rate-plans', { params: { query } })),
      listOf(can('view'), (query) => api.GET('/admin/topup-offers', { params: { query } })),
      listOf(can('view'), (query) => api.GET('/admin/coupon-offers', { params: { query } })),
      listOf(can('view'), (query) => api.GET('/admin/card-offers', { params: { query } })),
      listOf(can('view'), (query) => api.GET('/admin/voucher-deals', { params: { query } })),
      listOf(can('administer'), () => api.GET('/admin/service-accounts')),
      listOf(can('administer'), (query) => api.GET('/admin/staff', { params: { query } })),
      refreshSite(),
      loadCalendars(),
      loadDevices(),
      loadCabinets(),
      loadGoods(),
      loadHasSales(),
      loadPickupSetUp(),
    ]);
  return Object.assign(catalog, {
    shops,
    spaces,
    plans,
    topupOffers,
    couponOffers,
    cardOffers,
    voucherDeals,
    serviceAccounts,
    staff,
  });
}

export function cabinetRunBy(deviceId: string | null | undefined): Schemas['CabinetSummary'] | undefined {
  return catalog.cabinets.find(({ device_id }) => device_id === deviceId);
}

/** The way to read a record of one of the lists afresh. */
export function latestIn<T extends { id: string }>(list: () => T[]): (record: T) => Promise<T> {
  return async (record) => {
    await loadCatalog();
    return byId(list(), record.id) ?? record;
  };
}

/** A shop's zone. What belongs to no shop is shown in the zone of the first one. */
export function zoneOf(shopId?: string | null): string {
  return (byId(catalog.shops, shopId) ?? catalog.shops[0])?.timezone ?? DEFAULT_ZONE;
}
