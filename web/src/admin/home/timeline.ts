// Where things go on a day's timeline. A day is not always 24 hours long, so everything is a share of its real length.
import type { Schemas } from '../../shared/api';
import { formatTime, HOUR, MINUTE, toMillis, type Instant } from '../../shared/time';
import { isRunning } from '../../staff/orders/orderSummary';

export type Timeline = Schemas['Timeline'];
export type TimelineSpace = Schemas['TimelineSpace'];
export type Claim = Schemas['TimelineClaim'];

/** How far into the day `instant` is, from 0 to 100, held at the edges. */
export function percentOf(day: Timeline, instant: Instant): number {
  const start = toMillis(day.start);
  return Math.min(100, Math.max(0, (100 * (toMillis(instant) - start)) / (toMillis(day.end) - start)));
}

/** The style of something that lasts from `start` to `end`, or nothing if none of it falls on this day. */
export function placeSpan(day: Timeline, start: Instant, end: Instant): { left: string; width: string } | undefined {
  const left = percentOf(day, start);
  const width = percentOf(day, end) - left;
  return width > 0 ? { left: `${left}%`, width: `${width}%` } : undefined;
}

/** A mark for every other hour. One that the badge of `now` would cover has no label. */
export function hourMarks(day: Timeline, zone: string, now?: number): { left: string; label: string }[] {
  const marks = [];
  for (let at = toMillis(day.start); at < toMillis(day.end); at += 2 * HOUR) {
    const covered = now !== undefined && now > at - HOUR / 2 && now < at + 1.5 * HOUR;
    marks.push({ left: `${percentOf(day, at)}%`, label: covered ? '' : formatTime(at, zone) });
  }
  return marks;
}

/** When the guest's part of a claim ends and the cleaning begins. Overtime and finishing early both move it. */
export function cleaningStart(claim: Claim): number {
  if (!claim.booking) return toMillis(claim.end);
  if (['pending_review', 'pending_payment', 'paid', 'in_progress', 'paused'].includes(claim.booking.state))
    return toMillis(claim.booking.end);
  return Math.max(toMillis(claim.start), toMillis(claim.end) - claim.booking.cleaning_minutes * MINUTE);
}

export function isInUse(space: TimelineSpace): boolean {
  return space.claims.some(({ booking }) => booking && isRunning(booking.state));
}

/** "10:00–12:00", without the cleaning. */
export function claimTimes(claim: Claim, zone: string): string {
  const [booked, end] = [toMillis((claim.booking ?? claim).start), cleaningStart(claim)];
  // A guest who came early may have left before the booked start.
  return `${formatTime(booked < end ? booked : claim.start, zone)}–${formatTime(end, zone)}`;
}

/** The half hour that lies at `share` (0 to 1) of the day. */
export function halfHourAt(day: Timeline, share: number): number {
  const start = toMillis(day.start);
  const offset = share * (toMillis(day.end) - start);
  return start + offset - (offset % (HOUR / 2));
}
