import { ref, watch, type WatchSource } from 'vue';
import { useLoad, type Load } from './useLoad';

interface Page<T> {
  items: T[];
  next?: string | null;
}

export type Pages<T> = Load<Page<T>> & { showMore(): void };

/** A list that grows a page at a time. A reload fetches every page shown, so that live updates keep its length. */
export function usePages<T>(fetchPage: (cursor?: string) => Promise<Page<T>>, filters: WatchSource[] = []): Pages<T> {
  const wanted = ref(1);
  watch(filters, () => (wanted.value = 1), { flush: 'sync' });

  const load = useLoad(async () => {
    let list = await fetchPage();
    for (let count = 1; count < wanted.value && list.next; count++) {
      const page = await fetchPage(list.next);
      list = { items: [...list.items, ...page.items], next: page.next };
    }
    return list;
  }, [wanted, ...filters]);
  return { ...load, showMore: () => wanted.value++ };
}
