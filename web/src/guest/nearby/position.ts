import { shallowRef } from 'vue';
import { defineMessages, locale } from '../../shared/i18n';

const t = defineMessages({ meters: '米', kilometers: '公里' }, { meters: 'm', kilometers: 'km' });

/** Where the guest is, once they have allowed that to be known. */
export const position = shallowRef<{ lat: number; lng: number }>();

/** In WGS-84. It asks for permission if need be. */
export async function findPhone(options: PositionOptions = {}): Promise<{ lat: number; lng: number }> {
  const { coords } = await new Promise<GeolocationPosition>((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(resolve, reject, { timeout: 10_000, maximumAge: 60_000, ...options }),
  );
  return { lat: coords.latitude, lng: coords.longitude };
}

export async function locate(): Promise<void> {
  position.value = await findPhone();
}

/** Never asks the guest, and never fails. */
export async function locateIfAllowed(): Promise<void> {
  try {
    if ((await navigator.permissions.query({ name: 'geolocation' })).state === 'granted') await locate();
  } catch {
    // Older browsers cannot say what is allowed, and the guest can still ask to be located.
  }
}

export function formatDistance(meters: number): string {
  const [value, unit] = Math.round(meters) < 1000 ? [Math.round(meters), t.meters] : [meters / 1000, t.kilometers];
  return `${value.toLocaleString(locale.value, { maximumFractionDigits: 1 })} ${unit}`;
}
