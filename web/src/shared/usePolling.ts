import { onScopeDispose, watch } from 'vue';

/** Calls `poll` after each pause while the page is visible, and at once when it becomes visible again. */
export function usePolling(poll: () => Promise<unknown>, pauseMs: () => number): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;

  function schedule(): void {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(tick, pauseMs());
  }

  async function tick(): Promise<void> {
    try {
      if (!document.hidden) await poll();
    } finally {
      schedule();
    }
  }

  watch(pauseMs, schedule, { immediate: true });
  document.addEventListener('visibilitychange', tick);
  onScopeDispose(() => {
    stopped = true;
    clearTimeout(timer);
    document.removeEventListener('visibilitychange', tick);
  });
}
