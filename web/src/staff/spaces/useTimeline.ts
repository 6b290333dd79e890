import type { Ref } from 'vue';
import { useLive } from '../../admin/useLive';
import { api, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { useCurrent } from '../useCurrent';

/** One local day of a shop's spaces, kept live. */
export function useTimeline(shopId: string, date: Readonly<Ref<string>>) {
  const timeline = useLoad(() => {
    const params = { path: { id: shopId }, query: { date: date.value } };
    return unwrap(api.GET('/admin/shops/{id}/timeline', { params }));
  }, [date]);
  useLive('cleaning', timeline.reload);
  return useCurrent('board', timeline);
}
