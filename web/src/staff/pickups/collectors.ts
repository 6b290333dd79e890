// Collectors: who they are, where they are, and whether they can take a pickup.
import { formatPhone } from '../../admin/orders/orderWording';
import type { Status, Tone } from '../../admin/ui/tone';
import { allPages, api } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import type { Collector } from '../records';
import { useCurrent } from '../useCurrent';
import { t } from './pickupWording';

/** As often as collectors report. No push tells of a position. */
const POSITIONS_MS = 5000;

type Duty = keyof typeof t.duties;

const DUTY_TONES: Record<Duty, Tone> = { free: 'good', full: 'warning', off: 'quiet', banned: 'bad', retired: 'quiet' };

export function readCollectors(shop_id?: string): Promise<Collector[]> {
  return allPages((page) => api.GET('/admin/collectors', { params: { query: { ...page, shop_id } } }));
}

/** The collectors of one shop, or of all for "", as they move. */
export function useCollectors(shopId: () => string) {
  const collectors = useLoad(() => readCollectors(shopId() || undefined), [shopId]);
  return useCurrent('board', collectors, POSITIONS_MS);
}

export const hasRoom = ({ workload, capacity }: Collector): boolean => workload < capacity;

export function dutyOf(collector: Collector): Duty {
  if (collector.retired) return 'retired';
  if (collector.banned) return 'banned';
  if (!collector.position) return 'off';
  return hasRoom(collector) ? 'free' : 'full';
}

export function dutyStatus(collector: Collector): Status {
  const duty = dutyOf(collector);
  return { label: t.duties[duty], tone: DUTY_TONES[duty] };
}

/** A collector need not have a name. */
export function collectorName({ name, phone }: { name?: string | null; phone?: string | null }): string {
  return name ?? (phone ? formatPhone(phone) : t.unnamed);
}
