import type { Schemas } from '../../shared/api';
import { language, locale } from '../../shared/i18n';
import { DEFAULT_ZONE } from '../catalog';
import { fromLocationDraft, toLocationDraft } from '../form/location';
import { fromWindowDraft, toWindowDraft, unlessEmpty } from '../form/window';

/** Choices of calendar that are not a calendar's id. */
export const CALENDAR_OF_ZONE = 'of-zone';
export const NO_CALENDAR = 'none';

export function toShopDraft(shop?: Schemas['Shop']) {
  return {
    name: shop?.name ?? '',
    timezone: shop?.timezone ?? DEFAULT_ZONE,
    address: shop?.address ?? '',
    phone: shop?.phone ?? '',
    ...toLocationDraft(shop?.location),
    hours: (shop?.hours ?? []).map(toWindowDraft),
    calendar_id: shop ? (shop.calendar_id ?? NO_CALENDAR) : CALENDAR_OF_ZONE,
    language: shop?.language ?? language.value,
    night_review: shop?.night_review,
  };
}

export function toContact({ address, phone }: { address: string; phone: string }) {
  return { address: address.trim() || undefined, phone: phone.trim() || undefined };
}

export function toShopInput(draft: ReturnType<typeof toShopDraft>): Schemas['ShopInput'] {
  const { lat, lng, datum, calendar_id: calendar, ...same } = draft;
  return {
    ...same,
    ...toContact(draft),
    location: fromLocationDraft({ lat, lng, datum }),
    hours: unlessEmpty(draft.hours.map(fromWindowDraft)),
    calendar_id: calendar === CALENDAR_OF_ZONE ? undefined : calendar === NO_CALENDAR ? null : calendar,
  };
}

/** "China Standard Time (Shanghai)" */
export function describeZone(zone: string): string {
  const parts = new Intl.DateTimeFormat(locale.value, { timeZone: zone, timeZoneName: 'longGeneric' }).formatToParts();
  const city = zone.slice(zone.lastIndexOf('/') + 1).replace(/_/g, ' ');
  return `${parts.find((part) => part.type === 'timeZoneName')?.value} (${city})`;
}

/** Every zone that the browser knows, the likeliest first. */
export function zoneOptions(current: string): { value: string; label: string }[] {
  const here = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set([current, DEFAULT_ZONE, here, ...Intl.supportedValuesOf('timeZone')]);
  return [...zones].map((zone) => ({ value: zone, label: describeZone(zone) }));
}
