import { computed, watch } from 'vue';
import type { Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { forgetCode, isCurrent, keepCode, keptCode } from './keptCodes';
import type { DoorProps } from './openDoor';

/** A visit's keypad code: on request, and unasked once a door that has a keypad fails to open. */
export function useKeypadCode(props: DoorProps) {
  const visit = computed(() => props.doorway.order_id ?? props.doorway.token ?? '');
  const code = computed(() => {
    const kept = keptCode(visit.value);
    return kept && isCurrent(kept) ? kept : undefined;
  });

  const failedDoor = computed(() => {
    const { unlock, keypad_doors } = props.access;
    return keypad_doors.find((door) => unlock?.door === door && unlock.state === 'failed');
  });
  /** The door whose code could be shown, unless it already is. */
  const offered = computed(() => {
    const { keypad_doors } = props.access;
    const door = failedDoor.value ?? (keypad_doors.includes('room') ? 'room' : keypad_doors[0]);
    return door === code.value?.door ? undefined : door;
  });

  const show = useAction(async (door: Schemas['Door']) => {
    const { space_name, start, end, shop } = props.access;
    const answer = await props.requestCode(door);
    keepCode({ ...answer, visit: visit.value, door, zone: shop.timezone, booked: { space_name, start, end } });
    await props.refresh();
  });

  // Another space or time is another way in, and only asking for its code switches its power on.
  const isOutdated = () => {
    const booked = code.value?.booked;
    return booked && (booked.space_name !== props.access.space_name || booked.start !== props.access.start);
  };
  watch(isOutdated, (outdated) => outdated && forgetCode(visit.value), { immediate: true });

  const dueDoor = () => {
    const wasExtended = code.value && code.value.booked.end !== props.access.end;
    if (wasExtended) return props.access.keypad_doors.find((door) => door === code.value?.door);
    return failedDoor.value && offered.value;
  };
  watch(dueDoor, (door) => door && show.run(door), { immediate: true });

  return { code, offered, show };
}
