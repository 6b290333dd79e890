import { shallowRef } from 'vue';
import { api, unwrap, type Schemas } from './api';
import { syncClock } from './clock';

/** What this installation says about itself. Each app loads it before showing anything. */
export const site = shallowRef<Schemas['Site']>();

/** Also sets the clock, so calling it again catches up after the device has slept. */
export async function loadSite(): Promise<Schemas['Site']> {
  const answer = await unwrap(api.GET('/site'));
  syncClock(answer.now, answer.clock_runs);
  site.value = answer;
  return answer;
}
