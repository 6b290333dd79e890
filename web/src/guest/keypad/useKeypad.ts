import { computed, ref, shallowRef, watch } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { now, syncClock } from '../../shared/clock';
import { toMillis } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';

export const CODE_LENGTH = 6;
/** How long what one person left on the screen stays for the next to see. */
const IDLE_MS = 20_000;
/** Long enough to note the shop's number, or for a slow lock to answer. */
const TROUBLE_SHOWN_MS = 60_000;

/** A cabinet's keypad: what has been typed, and what came of it. */
export function useKeypad(key: string) {
  const digits = ref('');
  const result = shallowRef<Schemas['CodeResult']>();
  const unlockId = computed(() => result.value?.unlock_id);

  const view = useLoad(async () => {
    const unlock_id = unlockId.value;
    const answer = await unwrap(api.POST('/keypad/view', { body: { key, unlock_id } }));
    syncClock(answer.now);
    return { ...answer, unlock_id };
  }, [result]);

  /** The view may still be about the last person's cell. */
  const unlock = computed(() => {
    if (!unlockId.value) return undefined;
    return (view.data.value?.unlock_id === unlockId.value && view.data.value.unlock) || 'opening';
  });
  const lockedUntil = computed(() => {
    const until = result.value?.locked_until ?? view.data.value?.locked_until;
    return until && toMillis(until) > now.value ? until : undefined;
  });
  usePolling(view.reload, () => (unlock.value === 'opening' ? 500 : 5000));

  const submit = useAction(async () => {
    try {
      result.value = await unwrap(api.POST('/keypad/codes', { body: { key, code: digits.value } }));
    } finally {
      digits.value = '';
    }
  });

  function reset(): void {
    digits.value = '';
    result.value = submit.error.value = undefined;
  }

  function type(digit: string): void {
    if (submit.busy.value || lockedUntil.value) return;
    if (digits.value === '') reset();
    digits.value += digit;
    if (digits.value.length === CODE_LENGTH) void submit.run();
  }

  function erase(): void {
    if (!submit.busy.value) digits.value = digits.value.slice(0, -1);
  }

  watch([digits, result, unlock, submit.error], (_now, _before, onCleanup) => {
    const timer = setTimeout(
      reset,
      unlock.value === 'opening' || unlock.value === 'failed' ? TROUBLE_SHOWN_MS : IDLE_MS,
    );
    onCleanup(() => clearTimeout(timer));
  });

  return { view, digits, result, unlock, lockedUntil, busy: submit.busy, error: submit.error, type, erase, reset };
}
