import { computed, inject, provide, type InjectionKey, type Ref } from 'vue';
import { allPages, api, type Schemas } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { useCurrent } from '../../staff/useCurrent';
import { can } from '../session';

const OPEN_ALERTS: InjectionKey<Readonly<Ref<Schemas['Alert'][]>>> = Symbol('open alerts');

/** Keeps the open alerts current for every page inside the caller. */
export function provideOpenAlerts(): void {
  async function load(): Promise<Schemas['Alert'][]> {
    if (!can('view')) return [];
    return allPages((page) => api.GET('/admin/alerts', { params: { query: { ...page, resolved: false } } }));
  }
  const { data } = useCurrent('alert', useLoad(load));
  provide(
    OPEN_ALERTS,
    computed(() => data.value ?? []),
  );
}

export function useOpenAlerts(): Readonly<Ref<Schemas['Alert'][]>> {
  return inject(
    OPEN_ALERTS,
    computed(() => []),
  );
}
