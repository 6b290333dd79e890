import { ref, shallowRef, watch, type Ref, type WatchSource } from 'vue';

export interface Load<T> {
  data: Ref<T | undefined>;
  /** Why the latest attempt failed. The data of an earlier one stays, so that a failed refresh blanks nothing. */
  error: Ref<unknown>;
  loading: Ref<boolean>;
  /** Never throws. If a later attempt overtakes it, it waits for that one. */
  reload(): Promise<void>;
}

/** Loads now, and again whenever one of `sources` changes. An answer that was overtaken is dropped. */
export function useLoad<T>(load: () => Promise<T>, sources: WatchSource[] = []): Load<T> {
  const data = shallowRef<T>();
  const error = shallowRef<unknown>();
  const loading = ref(false);
  let attempts = 0;
  let latest: Promise<void>;

  async function attempt(number: number): Promise<void> {
    try {
      const answer = await load();
      if (number !== attempts) return latest;
      data.value = answer;
      error.value = undefined;
    } catch (thrown) {
      if (number !== attempts) return latest;
      error.value = thrown;
    }
    loading.value = false;
  }

  function reload(): Promise<void> {
    loading.value = true;
    latest = attempt(++attempts);
    return latest;
  }

  watch(sources, reload);
  void reload();
  return { data, error, loading, reload };
}
