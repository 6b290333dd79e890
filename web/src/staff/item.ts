import { computed, type WatchSource } from 'vue';
import type { Status, Tone } from '../admin/ui/tone';
import { usePages, type Pages } from '../shared/usePages';
import type { IconName } from '../shared/LineIcon.vue';
import type { Notice } from '../shared/push';
import type { Action } from './action';
import { useCurrent } from './useCurrent';

/** An entry in a list of things to deal with: an alert, a request, a block or a cleaning task. */
export interface Item {
  id: string;
  icon: IconName;
  tone: Tone;
  title: string;
  status?: Status;
  place?: string;
  /** Paths that the console and the phone app both have. */
  links?: { to: string; label: string }[];
  /** What people wrote, and who they are. */
  remarks?: { by: string; text: string }[];
  advice?: string;
  history?: string;
  /** Folded away, for a technician. */
  details?: string;
  photos?: string[];
  /** A private JPEG, in Base64. */
  picture?: string | null;
  actions: Action[];
}

/** What to show in place of an empty list. */
export interface Empty {
  icon: IconName;
  title: string;
  hint?: string;
}

export interface Items {
  pages: Pages<Item>;
  empty(): Empty;
}

/** A live list of records, each put into words by `describe`. */
export function useItems<T>(source: {
  news: Notice['type'];
  filters: WatchSource[];
  page(cursor?: string): Promise<{ items: T[]; next?: string | null }>;
  describe(record: T): Item;
  empty: Items['empty'];
}): Items {
  const records = useCurrent(source.news, usePages(source.page, source.filters));
  const data = computed(() => {
    const list = records.data.value;
    return list && { ...list, items: list.items.map(source.describe) };
  });
  return { pages: { ...records, data }, empty: source.empty };
}
