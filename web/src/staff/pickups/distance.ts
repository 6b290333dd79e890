import type { Schemas } from '../../shared/api';
import { inDatum } from '../../shared/map/datum';

const EARTH_RADIUS_M = 6_371_009;

function inRadians(location: Schemas['Location']) {
  const { lat, lng } = inDatum(location, 'wgs84');
  return { lat: (lat * Math.PI) / 180, lng: (lng * Math.PI) / 180 };
}

/** In a straight line, whichever datum each is given in. */
export function metersBetween(from: Schemas['Location'], to: Schemas['Location']): number {
  const [a, b] = [inRadians(from), inRadians(to)];
  const haversine = (angle: number) => Math.sin(angle / 2) ** 2;
  const sum = haversine(b.lat - a.lat) + Math.cos(a.lat) * Math.cos(b.lat) * haversine(b.lng - a.lng);
  return 2 * EARTH_RADIUS_M * Math.asin(Math.sqrt(Math.min(sum, 1)));
}
