// Times are shown in the shop's zone, wherever the user is. A `date` is a local day, "YYYY-MM-DD".
import { now } from './clock';
import { defineMessages, locale } from './i18n';

/** RFC 3339, or milliseconds since the epoch. */
export type Instant = string | number;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const t = defineMessages(
  {
    today: '今天',
    tomorrow: '明天',
    yesterday: '昨天',
    nextDay: (time: string) => `次日 ${time}`,
    onNearDay: (time: string, day: string) => `${day} ${time}`,
    onDay: (time: string, day: string) => `${day} ${time}`,
    hours: (count: number) => `${count} 小时`,
    minutes: (count: number) => `${count} 分钟`,
  },
  {
    today: 'Today',
    tomorrow: 'Tomorrow',
    yesterday: 'Yesterday',
    nextDay: (time) => `${time} next day`,
    onNearDay: (time, day) => `${time} ${day.toLowerCase()}`,
    onDay: (time, day) => `${time} on ${day}`,
    hours: (count) => `${count} h`,
    minutes: (count) => `${count} min`,
  },
);

export function toMillis(instant: Instant): number {
  return typeof instant === 'number' ? instant : Date.parse(instant);
}

export function toRfc3339(instant: Instant): string {
  return new Date(instant).toISOString().replace('.000Z', 'Z');
}

// Building a formatter is slow, and a day view asks hundreds of times.
const wallClocks = new Map<string, Intl.DateTimeFormat>();

/** What a clock on the wall in `zone` reads, as "YYYY-MM-DDTHH:MM". */
function wallClock(instant: Instant, zone: string): string {
  let format = wallClocks.get(zone);
  if (!format) {
    const digits = { month: '2-digit', day: '2-digit', hour: '2-digit', minute: '2-digit' } as const;
    format = new Intl.DateTimeFormat('en', { timeZone: zone, hourCycle: 'h23', year: 'numeric', ...digits });
    wallClocks.set(zone, format);
  }
  const part = Object.fromEntries(format.formatToParts(toMillis(instant)).map(({ type, value }) => [type, value]));
  return `${part.year}-${part.month}-${part.day}T${part.hour}:${part.minute}`;
}

export function localDate(instant: Instant, zone: string): string {
  return wallClock(instant, zone).slice(0, 10);
}

export function today(zone: string): string {
  return localDate(now.value, zone);
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

/** The instant at which clocks in `zone` read `time` ("HH:MM") on `date`. */
export function zonedInstant(date: string, time: string, zone: string): number {
  const wanted = Date.parse(`${date}T${time}Z`);
  const correct = (guess: number) => guess + wanted - Date.parse(`${wallClock(guess, zone)}Z`);
  // The second pass matters when the clocks change between the first guess and the answer.
  return correct(correct(wanted));
}

/** "14:30" */
export function formatTime(instant: Instant, zone: string): string {
  return wallClock(instant, zone).slice(11);
}

/** "11月3日" or "3 Nov", unless `options` asks for other parts. */
export function formatDate(
  date: string,
  options: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' },
): string {
  return new Date(date).toLocaleDateString(locale.value, { ...options, timeZone: 'UTC' });
}

/** "Today", "Tomorrow" or "Yesterday", if `date` is one of them. */
export function nearDayName(date: string, zone: string): string | undefined {
  return [t.yesterday, t.today, t.tomorrow][(Date.parse(date) - Date.parse(today(zone))) / DAY + 1];
}

/** "Today" or "Tue 3 Nov", with the year if it is not this one. */
export function formatDay(date: string, zone: string): string {
  const year = date.slice(0, 4) === today(zone).slice(0, 4) ? undefined : 'numeric';
  return nearDayName(date, zone) ?? formatDate(date, { year, month: 'short', day: 'numeric', weekday: 'short' });
}

/** "Today 14:30" */
export function formatDateTime(instant: Instant, zone: string): string {
  return `${formatDay(localDate(instant, zone), zone)} ${formatTime(instant, zone)}`;
}

/** "14:30 today", for the middle of a sentence. */
export function formatMoment(instant: Instant, zone: string): string {
  const date = localDate(instant, zone);
  return (nearDayName(date, zone) ? t.onNearDay : t.onDay)(formatTime(instant, zone), formatDay(date, zone));
}

/** The time of `end`, marked if it falls on a later day than `start`. */
export function formatEndTime(start: Instant, end: Instant, zone: string): string {
  const time = formatTime(end, zone);
  return localDate(start, zone) === localDate(end, zone) ? time : t.nextDay(time);
}

/** "Today 23:00 – 01:00 next day" */
export function formatSpan(start: Instant, end: Instant, zone: string): string {
  return `${formatDateTime(start, zone)} – ${formatEndTime(start, end, zone)}`;
}

/** "1 h 30 min" */
export function formatDuration(minutes: number): string {
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return t.minutes(minutes);
  return minutes % 60 === 0 ? t.hours(hours) : `${t.hours(hours)} ${t.minutes(minutes % 60)}`;
}

/** "4:59" or "23:04:59": what is left until `end`, by the server's clock. */
export function formatCountdown(end: Instant): string {
  const seconds = Math.max(0, Math.floor((toMillis(end) - now.value) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count: number) => String(count).padStart(2, '0');
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

export function minutesBetween(start: Instant, end: Instant): number {
  return (toMillis(end) - toMillis(start)) / MINUTE;
}
