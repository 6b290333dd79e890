import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Pickup } from '../../shared/orders';
import { formatSpan } from '../../shared/time';

export type OwnPickup = Pickup<Schemas['CollectorPickup']>;

const t = defineMessages({ now: '尽快上门', bulky: '有大件' }, { now: 'As soon as possible', bulky: 'Bulky' });

/** "Today 14:00 – 16:00 · Bulky" */
export function describeRequest(
  { window_start, window_end, bulky }: Pick<Schemas['PickupOffer'], 'window_start' | 'window_end' | 'bulky'>,
  zone: string,
): string {
  const when = window_start && window_end ? formatSpan(window_start, window_end, zone) : t.now;
  return bulky ? `${when} · ${t.bulky}` : when;
}
