// A run of local days, both ends included.
import { computed, type WritableComputedRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { addDays, today } from '../shared/time';
import { zoneOf } from './catalog';

export interface Period {
  from: string;
  to: string;
}

const monthStart = (date: string) => `${date.slice(0, 8)}01`;

export function usualPeriods() {
  const to = today(zoneOf());
  const lastMonthEnd = addDays(monthStart(to), -1);
  return {
    week: { from: addDays(to, -6), to },
    thirtyDays: { from: addDays(to, -29), to },
    thisMonth: { from: monthStart(to), to },
    lastMonth: { from: monthStart(lastMonthEnd), to: lastMonthEnd },
  } satisfies Record<string, Period>;
}

export type UsualPeriod = keyof ReturnType<typeof usualPeriods>;

/** A period kept in the address, so that Back and Reload return to the same view. */
export function usePeriod(usual: UsualPeriod): WritableComputedRef<Period> {
  const route = useRoute();
  const router = useRouter();
  const isDate = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
  return computed({
    get: (previous) => {
      const asked = { from: String(route.query.from), to: String(route.query.to) };
      const next = isDate(asked.from) && isDate(asked.to) ? asked : usualPeriods()[usual];
      // Today is worked out every second, and an equal period must not count as a change.
      return previous?.from === next.from && previous.to === next.to ? previous : next;
    },
    set: (period) => void router.replace({ query: { ...route.query, ...period } }),
  });
}
