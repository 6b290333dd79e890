import { onScopeDispose, ref, watch, type Ref } from 'vue';

/** Keeps the screen on while `wanted`, and says whether the browser lets it. */
export function useWakeLock(wanted: Readonly<Ref<boolean>>): Readonly<Ref<boolean>> {
  const held = ref(false);
  const visible = ref(!document.hidden);
  const noteVisibility = () => (visible.value = !document.hidden);
  document.addEventListener('visibilitychange', noteVisibility);
  onScopeDispose(() => document.removeEventListener('visibilitychange', noteVisibility));

  // The browser drops the lock whenever the page is hidden.
  watch(
    () => wanted.value && visible.value && 'wakeLock' in navigator,
    async (needed, _, onCleanup) => {
      if (!needed) return;
      const request = navigator.wakeLock.request('screen').catch(() => undefined);
      onCleanup(() => void request.then((lock) => lock?.release()));
      const lock = await request;
      held.value = lock?.released === false;
      lock?.addEventListener('release', () => (held.value = false));
    },
    { immediate: true },
  );
  return held;
}
