// Cabinets as they are now, and how that is put into words.
import { loadCabinets, zoneOf } from '../../admin/catalog';
import type { Status } from '../../admin/ui/tone';
import { words } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { formatDateTime, formatTime } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { dotted, present } from '../action';
import type { Cabinet } from '../records';
import { useCurrent } from '../useCurrent';
import { t } from './cabinetWording';

export const readGrid = (id: string) => unwrap(api.GET('/admin/cabinets/{id}', at(id)));

export function useGrid(id: string, pollMs?: number) {
  return useCurrent(
    'board',
    useLoad(() => readGrid(id)),
    pollMs,
  );
}

/** Keeps the catalog's cabinets current while the page is open. */
export function useLiveCabinets(): void {
  useCurrent('board', useLoad(loadCabinets));
}

export function connectionOf({ retired, online }: Cabinet): Status {
  if (retired) return { label: words.retired, tone: 'quiet' };
  return online ? { label: words.online, tone: 'good' } : { label: words.offline, tone: 'bad' };
}

/** What would send someone to a cabinet. */
export function concernsOf({ retired, fill, doubted_cells }: Cabinet): Status[] {
  if (retired) return [];
  return present<Status>([
    fill !== 'balanced' && { label: t.fills[fill], tone: 'warning' },
    doubted_cells > 0 && { label: t.doubted(doubted_cells), tone: 'bad' },
  ]);
}

export function describeStock({ stocked_cells, free_cells, out_of_service_cells: out }: Cabinet): string {
  return dotted(t.stocked(stocked_cells, free_cells), out > 0 && t.outOfService(out));
}

export function describeLastCount({ counted_at, shop_id }: Cabinet): string | undefined {
  return counted_at ? t.counted(formatDateTime(counted_at, zoneOf(shop_id))) : undefined;
}

export function adviceOn({ retired, online, fill, keypad_locked_until: locked, shop_id }: Cabinet): string[] {
  if (retired) return [];
  return present([
    !online && t.offlineAdvice,
    locked && t.keypadLocked(formatTime(locked, zoneOf(shop_id))),
    fill === 'too_full' && t.fullAdvice,
  ]);
}
