// The round trip to WeChat that tells the server who the guest is there. It asks them nothing.
import { randomHex } from '../../shared/api';
import { site } from '../../shared/site';
import { storedList } from '../../shared/storage';

/** What the guest was doing, to be carried on with. */
export type Errand = { type: 'payment'; orderId: string } | { type: 'transfer'; amount: number };

interface Trip {
  state: string;
  path: string;
  errand?: Errand;
}

/** At most one. WeChat's browser does not always keep session storage across the trip. */
const trips = storedList<Trip>('wuren.wechat-trip');
let resumed: Errand | undefined;

/** False if the installation has no official account to make the trip with. */
export function startTrip(path: string, errand?: Errand): boolean {
  const appId = site.value?.wechat_app_id;
  if (!appId) return false;
  const state = randomHex(16);
  trips.value = [{ state, path, errand }];
  // WeChat insists on this order.
  const query = new URLSearchParams({
    appid: appId,
    redirect_uri: `${location.origin}/wechat`,
    response_type: 'code',
    scope: 'snsapi_base',
    state,
  });
  location.replace(`https://open.weixin.qq.com/connect/oauth2/authorize?${query}#wechat_redirect`);
  return true;
}

/** The trip that this browser began, once. A link from someone else would join their WeChat to the guest's account. */
export function endTrip(state: unknown): Trip | undefined {
  const trip = trips.value.find((begun) => begun.state === state);
  if (trip) trips.value = [];
  return trip;
}

export function resume(errand?: Errand): void {
  resumed = errand;
}

/** Gives the errand to the first screen that asks. */
export function takeErrand(): Errand | undefined {
  const errand = resumed;
  resumed = undefined;
  return errand;
}
