import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import type { OrderProps } from '../orders/orderProps';

export type Door = 'room' | 'street';
export type DoorState = 'idle' | 'opening' | 'opened' | 'failed';

const OPENED_SHOWN_MS = 10_000;

/** Opens doors, and says where the latest attempt stands. */
export function useUnlock(props: OrderProps) {
  /** The door that this screen asked for, until its success is old news: a lock shuts again by itself. */
  const asked = ref<Door>();

  /** The request's own answer, until the order is read again. Else an earlier success could pass for this one's. */
  const answered = shallowRef<Schemas['Order']>();
  watch(
    () => props.order,
    () => (answered.value = undefined),
  );

  const open = useAction(async (door: Door) => {
    asked.value = door;
    try {
      answered.value = await unwrap(
        api.POST('/orders/{id}/open', { params: { path: { id: props.order.id } }, body: { door } }),
      );
    } catch (refusal) {
      asked.value = undefined;
      throw refusal;
    } finally {
      await props.refresh();
    }
  });

  function stateOf(door: Door): DoorState {
    const { unlock } = answered.value ?? props.order;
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
