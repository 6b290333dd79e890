import { ref, shallowRef, watch, type Ref, type WatchSource } from 'vue';

export interface Load<T> {
  data: Ref<T | undefined>;
  /** Why the latest attempt failed. The data of an earlier one stays, so that a failed refresh blanks nothing. */
  error: Ref<unknown>;
  loading: Ref<boolean>;
  reload(): Promise<void>;
}

/** Loads now, and again whenever one of `sources` changes. An answer that was overtaken is dropped. */
export function useLoad<T>(load: () => Promise<T>, sources: WatchSource[] = []): Load<T> {
  const data = shallowRef<T>();
  const error = shallowRef<unknown>();
  const loading = ref(false);
  let latest = 0;

  async function reload(): Promise<void> {
    const attempt = ++latest;
    loading.value = true;
    try {
      const answer = await load();
      if (attempt !== latest) return;
      data.value = answer;
      error.value = undefined;
    } catch (thrown) {
      if (attempt !== latest) return;
      error.value = thrown;
    }
    loading.value = false;
  }

  watch(sources, reload);
  void reload();
  return { data, error, loading, reload };
}
