import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue';
import type { Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';

type Door = Schemas['Door'];
export type DoorState = 'idle' | 'opening' | 'opened' | 'failed';

/** Anything with a door, and its latest unlock. */
interface Unlockable {
  unlock?: { door: Door; state: Schemas['UnlockState'] } | null;
}

interface UnlockProps {
  access: Unlockable;
  request: (door: Door) => Promise<Unlockable | undefined>;
  refresh: () => Promise<void>;
}

const OPENED_SHOWN_MS = 10_000;

/** Opens doors, and says where the latest attempt stands. */
export function useUnlock(props: UnlockProps) {
  /** The door that this screen asked for, until its success is old news: a lock shuts again by itself. */
  const asked = ref<Door>();

  /** The request's own answer, until the access is read again. Else an earlier success could pass for this one's. */
  const answered = shallowRef<Unlockable>();
  watch(
    () => props.access,
    () => (answered.value = undefined),
  );

  const open = useAction(async (door: Door) => {
    asked.value = door;
    try {
      answered.value = await props.request(door);
    } catch (refusal) {
      asked.value = undefined;
      throw refusal;
    } finally {
      await props.refresh();
    }
  });

  function stateOf(door: Door): DoorState {
    const { unlock } = answered.value ?? props.access;
    if (open.busy.value && asked.value === door) return 'opening';
    if (unlock?.door !== door) return 'idle';
    return unlock.state === 'opened' && asked.value !== door ? 'idle' : unlock.state;
  }

  const room = computed(() => stateOf('room'));
  const street = computed(() => stateOf('street'));

  let timer: ReturnType<typeof setTimeout> | undefined;
  watch([room, street], (states) => {
    clearTimeout(timer);
    if (states.includes('opened')) timer = setTimeout(() => (asked.value = undefined), OPENED_SHOWN_MS);
  });
  onScopeDispose(() => clearTimeout(timer));

  return { open: open.run, error: open.error, room, street };
}
