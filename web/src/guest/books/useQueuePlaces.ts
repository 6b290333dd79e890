import { onScopeDispose } from 'vue';
import { allPages, api, at, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { onNotice } from '../../shared/push';
import { MINUTE } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';

export const queueWords = defineMessages(
  { place: (position: number) => (position === 1 ? '下一位就是您' : `您排在第 ${position} 位`), leave: '退出排队' },
  {
    place: (position) => (position === 1 ? 'You are next' : `You are number ${position} in the queue`),
    leave: 'Leave the queue',
  },
);

/** The member's places in queues. Nothing announces that somebody ahead has left, so they are polled. */
export function useQueuePlaces() {
  const places = useLoad(
    async () => (token.value ? allPages((query) => api.GET('/queue-places', { params: { query } })) : []),
    [token],
  );
  onScopeDispose(onNotice(({ type }) => type === 'loan' && void places.reload()));
  usePolling(places.reload, () => MINUTE);

  const leave = (id: string) => unwrap(api.DELETE('/queue-places/{id}', at(id))).finally(places.reload);
  return { ...places, leave };
}
