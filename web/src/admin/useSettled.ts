import { shallowRef, watch, type Ref } from 'vue';

const PAUSE_MS = 300;

/** Follows `source` once the owner pauses in typing, so that not every key press becomes a request. */
export function useSettled<T>(source: () => T): Readonly<Ref<T>> {
  const settled = shallowRef(source());
  watch(source, (next, _previous, onCleanup) => {
    const timer = setTimeout(() => (settled.value = next), PAUSE_MS);
    onCleanup(() => clearTimeout(timer));
  });
  return settled;
}
