import { watch } from 'vue';
import { useLive } from '../admin/useLive';
import type { Notice } from '../shared/push';
import { actionsTaken } from './action';

/** Keeps `load` current: after news of this type from the server, and after the user's own actions. */
export function useCurrent<T extends { reload(): Promise<void> }>(type: Notice['type'], load: T, pollMs?: number): T {
  useLive(type, load.reload, pollMs);
  watch(actionsTaken, load.reload);
  return load;
}
