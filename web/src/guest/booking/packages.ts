import type { Schemas } from '../../shared/api';
import { addDays, formatTime, localDate, minutesBetween, zonedInstant } from '../../shared/time';

export type Package = NonNullable<Schemas['PlanTerms']['packages']>[number];

/**
 * How long a package runs from `start`, or undefined if that is outside its hours. Its days are left to the
 * server, which knows the holidays.
 */
export function packageMinutes(offer: Package, start: number, zone: string): number | undefined {
  const from = offer.from ?? '00:00';
  const to = offer.to ?? '00:00';
  const time = formatTime(start, zone);
  const inHours = from < to ? from <= time && time < to : from <= time || time < to;
  if (!inHours) return undefined;
  const lastDay = addDays(localDate(start, zone), time < to ? 0 : 1);
  return offer.minutes ?? minutesBetween(start, zonedInstant(lastDay, to, zone));
}
