// When a space can be booked, and for how long. The server has the last word; this keeps refusals rare.
import type { Schemas } from '../../shared/api';
import { MINUTE } from '../../shared/time';

export const STEP_MINUTES = 30;
export const LONGEST_MINUTES = 24 * 60;

interface Span {
  start: number;
  end: number;
}

export interface Availability {
  date: string;
  /** The half hours of that day in which the shop is open. */
  slots: Span[];
  /** Unbroken opening hours and claims, through the next day too, because a booking can cross midnight. */
  open: Span[];
  taken: Span[];
  cleaningMinutes: number;
  /** Until then the space waits for its cleaner, and is not sold. */
  bookableFrom: number;
  bookableUntil: number;
  /** A lock on the way in is dead. */
  outOfOrder: boolean;
}

export interface Start {
  at: number;
  isNow: boolean;
  /** Somebody else's booking, or the cleaning after it, covers this moment. */
  taken: boolean;
  /** At least half an hour can be booked from here. */
  free: boolean;
  longestMinutes: number;
}

const toSpan = (span: Schemas['Span']): Span => ({ start: Date.parse(span.start), end: Date.parse(span.end) });
const holds = (span: Span, at: number): boolean => span.start <= at && at < span.end;

function joinTouching(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined[joined.length - 1];
    if (last?.end === span.start) last.end = span.end;
    else joined.push({ ...span });
  }
  return joined;
}

export function toAvailability(
  date: string,
  [day, nextDay]: [Schemas['Schedule'], Schemas['Schedule']],
  cleaningMinutes: number,
): Availability {
  return {
    date,
    slots: day.slots.map(toSpan),
    open: joinTouching([...day.slots, ...nextDay.slots].map(toSpan)),
    taken: [...day.taken, ...nextDay.taken].map(toSpan),
    cleaningMinutes,
    bookableFrom: day.bookable_from ? Date.parse(day.bookable_from) : 0,
    bookableUntil: Date.parse(day.bookable_until),
    outOfOrder: day.out_of_order,
  };
}

function startAt(availability: Availability, at: number, isNow: boolean): Start {
  const { open, taken, cleaningMinutes, bookableFrom, bookableUntil } = availability;
  const closing = open.find((span) => holds(span, at))?.end ?? at;
  // Cleaning may run past closing time, but not into the next claim.
  const beforeClaims = taken.filter(({ end }) => end > at).map(({ start }) => start - cleaningMinutes * MINUTE);
  const latestEnd =
    at < bookableFrom || at > bookableUntil ? at : Math.min(closing, at + LONGEST_MINUTES * MINUTE, ...beforeClaims);
  const longestMinutes = Math.max(0, Math.floor((latestEnd - at) / MINUTE));
  return {
    at,
    isNow,
    taken: taken.some((span) => holds(span, at)),
    free: longestMinutes >= STEP_MINUTES,
    longestMinutes,
  };
}

/** The start times still to come that day: "now" in place of the half hour under way, then each later one. */
export function startsOn(availability: Availability, thisMinute: number): Start[] {
  return availability.slots
    .filter((slot) => slot.end > thisMinute)
    .map((slot) => startAt(availability, Math.max(slot.start, thisMinute), holds(slot, thisMinute)));
}
