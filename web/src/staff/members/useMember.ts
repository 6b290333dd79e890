import type { Ref } from 'vue';
import { usePages } from '../../shared/usePages';
import { allPages, api, at, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { actionsTaken } from '../action';
import type { Holding } from '../records';
import { useCurrent } from '../useCurrent';

export function useMembers(search: Ref<string>) {
  return usePages(
    (cursor) => unwrap(api.GET('/admin/members', { params: { query: { cursor, q: search.value || undefined } } })),
    [search],
  );
}

export function useMember(id: string) {
  const member = useLoad(() => unwrap(api.GET('/admin/members/{id}', at(id))));
  return useCurrent('board', member);
}

export function useHoldings(id: string) {
  return useLoad(async (): Promise<Record<'coupons' | 'cards', Holding[]>> => {
    const [coupons, cards] = await Promise.all([
      allPages((query) => api.GET('/admin/members/{id}/coupons', { params: { path: { id }, query } })),
      allPages((query) => api.GET('/admin/members/{id}/cards', { params: { path: { id }, query } })),
    ]);
    return { coupons, cards };
  }, [actionsTaken]);
}

export function useStatement(id: string) {
  return usePages(
    (cursor) => unwrap(api.GET('/admin/members/{id}/wallet-entries', { params: { path: { id }, query: { cursor } } })),
    [actionsTaken],
  );
}
