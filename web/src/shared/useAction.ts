import { ref, shallowRef, type Ref } from 'vue';

export interface Action<Args extends unknown[]> {
  busy: Ref<boolean>;
  error: Ref<unknown>;
  /** Never throws, and ignores a second tap while the first is under way. */
  run(...args: Args): Promise<void>;
}

/** What a button does, with the state that the button and its error message need. */
export function useAction<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>): Action<Args> {
  const busy = ref(false);
  const error = shallowRef<unknown>();

  async function run(...args: Args): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    error.value = undefined;
    try {
      await act(...args);
    } catch (thrown) {
      error.value = thrown;
    } finally {
      busy.value = false;
    }
  }

  return { busy, error, run };
}
