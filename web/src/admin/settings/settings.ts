// Each group of settings has a version of its own, so each is a page that is saved by itself.
import { api, unwrap, type Call } from '../../shared/api';

export const SETTINGS_GROUPS = [
  'bookings',
  'lending',
  'sales',
  'pickups',
  'maps',
  'routing',
  'wallet',
  'devices',
  'brand',
  'general',
] as const;
export type SettingsGroup = (typeof SETTINGS_GROUPS)[number];

export interface Settings<Values> {
  version: number;
  values: Values;
  defaults: Values;
}

export type Write<Values> = (options: { headers: Record<string, string>; body: Values }) => Call<Settings<Values>>;

export async function readSettings() {
  const [bookings, lending, sales, pickups, maps, wallet, devices, brand, general] = await Promise.all([
    unwrap(api.GET('/admin/settings/bookings')),
    unwrap(api.GET('/admin/settings/lending')),
    unwrap(api.GET('/admin/settings/sales')),
    unwrap(api.GET('/admin/settings/pickups')),
    unwrap(api.GET('/admin/settings/maps')),
    unwrap(api.GET('/admin/settings/wallet')),
    unwrap(api.GET('/admin/settings/devices')),
    unwrap(api.GET('/admin/settings/brand')),
    unwrap(api.GET('/admin/settings/general')),
  ]);
  return { bookings, lending, sales, pickups, maps, wallet, devices, brand, general };
}

export type AllSettings = Awaited<ReturnType<typeof readSettings>>;

type KeyOf<Group extends keyof AllSettings> = keyof AllSettings[Group]['values'];
export type NumberSetting = KeyOf<'bookings'> | KeyOf<'devices'> | KeyOf<'general'>;

/** The panel that each number is in, and its unit. A new setting is a type error until it is here. */
export const LAYOUT = {
  hold_minutes: ['paying', 'minutes'],
  most_unpaid: ['paying', 'bookings'],
  free_cancellation_minutes: ['cancelling', 'minutes'],
  free_minutes_after_paying: ['cancelling', 'minutes'],
  cancellation_percent: ['cancelling', 'percent'],
  early_entry_minutes: ['visit', 'minutes'],
  street_door_minutes: ['visit', 'minutes'],
  move_minutes: ['visit', 'minutes'],
  pause_minutes: ['visit', 'minutes'],
  first_reminder_minutes: ['ending', 'minutes'],
  last_reminder_minutes: ['ending', 'minutes'],
  overtime_alert_minutes: ['ending', 'minutes'],
  longest_overtime_minutes: ['ending', 'minutes'],
  empty_minutes: ['ending', 'minutes'],
  high_power_minutes: ['energy', 'minutes'],
  power_after_minutes: ['energy', 'minutes'],
  unlock_tries: ['doors', 'times'],
  unlock_retry_seconds: ['doors', 'seconds'],
  door_open_minutes: ['doors', 'minutes'],
  light_minutes: ['hardware', 'minutes'],
  silent_minutes: ['hardware', 'minutes'],
  self_test_hour: ['upkeep', 'oClock'],
  message_days: ['upkeep', 'days'],
  starting_credit: ['members', 'points'],
  horizon_days: ['limits', 'days'],
  requests_per_second: ['limits', 'times'],
} as const satisfies Record<NumberSetting, [string, string]>;
