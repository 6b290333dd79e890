import type { Schemas } from '../../shared/api';

export function toLocationDraft(location?: Schemas['Location'] | null) {
  // Owners in China copy coordinates from Amap or Tencent Maps far more often than from a GPS.
  return { lat: location?.lat, lng: location?.lng, datum: location ? (location.datum ?? 'wgs84') : 'gcj02' };
}

export type LocationDraft = ReturnType<typeof toLocationDraft>;

export function fromLocationDraft({ lat, lng, datum }: LocationDraft): Schemas['Location'] | undefined {
  return lat === undefined || lng === undefined ? undefined : { lat, lng, datum };
}
