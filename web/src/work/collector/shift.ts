import { inject, provide, type InjectionKey } from 'vue';
import { api, unwrap } from '../../shared/api';
import { useDuty } from './useDuty';
import { useFresh } from './useFresh';
import { useOffers } from './useOffers';

function startShift() {
  const me = useFresh('assignment', () => unwrap(api.GET('/collector')));
  return { me, duty: useDuty(() => me.data.value), offers: useOffers() };
}

type Shift = ReturnType<typeof startShift>;
const SHIFT: InjectionKey<Shift> = Symbol('shift');

/** Who the collector is, their duty and their offers, for as long as the calling component lives. */
export function provideShift(): Shift {
  const shift = startShift();
  provide(SHIFT, shift);
  return shift;
}

export function useShift(): Shift {
  const shift = inject(SHIFT);
  if (!shift) throw new Error('No shift has been provided.');
  return shift;
}
