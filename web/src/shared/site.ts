import { computed, shallowRef } from 'vue';
import { api, unwrap, type Schemas } from './api';
import { syncClock } from './clock';

/** What this installation says about itself. Each app loads it before showing anything. */
export const site = shallowRef<Schemas['Site']>();

/** Absent until the owner has entered it. */
export const publicAddress = computed(() => site.value?.public_url?.replace(/\/$/, ''));

/** A link to print or pass on. This page may be open at an address that only the shop's network knows. */
export const publicLink = (path: string): string => (publicAddress.value ?? location.origin) + path;

export async function refreshSite(): Promise<Schemas['Site']> {
  site.value = await unwrap(api.GET('/site'));
  return site.value;
}

/** Also sets the clock, so calling it again catches up after the device has slept. */
export async function loadSite(): Promise<Schemas['Site']> {
  const answer = await refreshSite();
  syncClock(answer.now, answer.clock_runs);
  return answer;
}
