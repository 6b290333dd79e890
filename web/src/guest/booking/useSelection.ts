// What the guest has picked. Everything has a default, so that the first tap can already be "Book".
import { computed, inject, provide, reactive, ref, watch, type InjectionKey } from 'vue';
import type { Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import {
  formatSpan,
  formatTime,
  localDate,
  MINUTE,
  minutesBetween,
  today,
  toMillis,
  toRfc3339,
} from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import { startsOn, type Start } from './availability';
import { loadAvailability } from './loadAvailability';
import { packageMinutes, type Package } from './packages';
import type { Preset } from './preset';

export const USUAL_MINUTES = 120;

type Selection = ReturnType<typeof createSelection>;
const SELECTION: InjectionKey<Selection> = Symbol('selection');

/** Starts a selection that every part of the form below this component shares. `ownOrderId` is the one being changed. */
export function provideSelection(
  space: Schemas['Space'],
  zone: string,
  preset?: Preset,
  ownOrderId?: string,
): Selection {
  const selection = createSelection(space, zone, preset, ownOrderId);
  provide(SELECTION, selection);
  return selection;
}

export function useSelection(): Selection {
  const selection = inject(SELECTION);
  if (!selection) throw new Error('There is no selection outside the booking form.');
  return selection;
}

function createSelection(space: Schemas['Space'], zone: string, preset?: Preset, ownOrderId?: string) {
  const date = ref(today(zone));
  const chosenStart = ref<number | 'now'>();
  const wantedMinutes = ref(Math.max(USUAL_MINUTES, space.plan.minimum_minutes ?? 0, space.plan.first?.minutes ?? 0));
  const persons = ref(1);
  const packageCode = ref<string>();
  /** The length is the package's. One that runs until morning gets shorter as the start moves on. */
  const fitsPackage = ref(false);
  const extras = ref<string[]>([]);

  if (preset) adopt(preset);

  const schedule = useLoad(() => loadAvailability(space, date.value, ownOrderId), [date]);
  usePolling(schedule.reload, () => 20_000);
  const starts = computed(() => {
    const availability = schedule.data.value;
    return availability?.date === date.value ? startsOn(availability, thisMinute.value) : undefined;
  });

  // A start that was chosen and has since gone is not swapped for another behind the guest's back.
  const start = computed(() => starts.value?.find((candidate) => candidate.free && isChosen(candidate)));
  const minutes = computed({
    get() {
      if (!start.value) return wantedMinutes.value;
      const offer = space.plan.packages?.find(({ code }) => code === packageCode.value);
      const fitted = offer && fitsPackage.value ? packageMinutes(offer, start.value.at, zone) : undefined;
      return Math.min(fitted ?? wantedMinutes.value, start.value.longestMinutes);
    },
    set(next: number) {
      wantedMinutes.value = next;
      fitsPackage.value = false;
    },
  });

  const request = computed<Schemas['BookingRequest'] | undefined>(
    () =>
      start.value && {
        space_id: space.id,
        start: toRfc3339(start.value.at),
        end: toRfc3339(start.value.at + minutes.value * MINUTE),
        persons: persons.value,
        package: packageCode.value,
        extras: extras.value,
      },
  );

  const when = computed(() => request.value && formatSpan(request.value.start, request.value.end, zone));

  /** Takes what this space can offer of choices that may have been made for another. */
  function adopt(wanted: Preset): void {
    const at = toMillis(wanted.start);
    chosenStart.value = at > thisMinute.value ? at : 'now';
    date.value = localDate(Math.max(at, thisMinute.value), zone);
    wantedMinutes.value = minutesBetween(wanted.start, wanted.end);
    persons.value = Math.min(wanted.persons ?? 1, space.capacity);
    packageCode.value = space.plan.packages?.find(({ code }) => code === wanted.package)?.code;
    extras.value = (space.plan.extras ?? [])
      .filter(({ code, optional }) => optional && wanted.extras?.includes(code))
      .map(({ code }) => code);
  }

  function isChosen(candidate: Start): boolean {
    // Only today has an obvious start, the soonest. Another day's first is often midnight, which nobody means.
    if (chosenStart.value === undefined) return date.value === today(zone);
    return chosenStart.value === 'now' ? candidate.isNow : candidate.at === chosenStart.value;
  }

  function chooseDate(next: string): void {
    date.value = next;
    chosenStart.value = undefined;
  }

  function chooseStart(next: Start): void {
    chosenStart.value = next.isNow ? 'now' : next.at;
  }

  /** From here on the start is the guest's own choice, even if it began as the default. */
  function keepStart(): void {
    if (start.value) chooseStart(start.value);
  }

  /** The current start if the package runs then, or else the day's first free one at which it does. */
  function startFor(offer: Package): Start | undefined {
    const usable = (starts.value ?? []).filter(({ free, at }) => free && packageMinutes(offer, at, zone));
    // An overnight package is meant from the evening, not from the small hours left over from the night before.
    const opening = usable.find(({ at }) => formatTime(at, zone) >= (offer.from ?? ''));
    return usable.find((candidate) => candidate === start.value) ?? opening ?? usable[0];
  }

  function togglePackage(offer: Package): void {
    if (packageCode.value === offer.code) packageCode.value = undefined;
    else choosePackage(offer);
  }

  /** If the package has no start left on this day, it waits for the guest to pick another. */
  function choosePackage(offer: Package): void {
    const next = startFor(offer);
    packageCode.value = offer.code;
    fitsPackage.value = true;
    if (next) chooseStart(next);
  }

  /** Changes how the chosen time is priced, and not the time. */
  function priceWithPackage(code: string | undefined): void {
    wantedMinutes.value = minutes.value;
    fitsPackage.value = false;
    packageCode.value = code;
  }

  // Midnight can pass while the page is open.
  watch(
    () => today(zone),
    (day) => {
      if (date.value < day) date.value = day;
    },
  );

  return reactive({
    space,
    zone,
    schedule,
    date,
    starts,
    start,
    minutes,
    persons,
    packageCode,
    extras,
    request,
    when,
    chooseDate,
    chooseStart,
    keepStart,
    startFor,
    togglePackage,
    choosePackage,
    priceWithPackage,
  });
}
