// A cell, put into words.
import type { Status, Tone } from '../../admin/ui/tone';
import { listingName } from '../../shared/lendingWording';
import { formatMoment } from '../../shared/time';
import { present } from '../action';
import type { Cell } from '../records';
import { t } from './cabinetWording';

/** From this many failures in a row, the server sends returns to other cells first. */
const FAILING = 2;

const TONES: Record<Cell['state'], Tone> = {
  free: 'quiet',
  occupied: 'good',
  reserved_for_pickup: 'coming',
  reserved_for_return: 'coming',
  maintenance: 'quiet',
  disabled: 'quiet',
};

export const cellPath = (cabinetId: string, number: number) => `/cabinets/${cabinetId}/cells/${number}`;

export const isOutOfService = ({ state }: Cell) => state === 'maintenance' || state === 'disabled';

/** Whether only a look inside can say what it holds. */
export const isUnclear = ({ doubted_at, loan }: Cell) => Boolean(doubted_at) || loan?.state === 'return_abnormal';

const stateStatus = (state: Cell['state']): Status => ({ label: t.states[state], tone: TONES[state] });

/** The one thing to know about a cell. Trouble comes before its state. */
export function cellStatus(cell: Cell): Status {
  if (cell.open_since) return { label: t.doorOpen, tone: 'warning' };
  if (isOutOfService(cell)) return stateStatus(cell.state);
  if (cell.awaiting) return { label: t.unlocked, tone: 'warning' };
  if (isUnclear(cell)) return { label: t.inDoubt, tone: 'bad' };
  if (cell.failures >= FAILING) return { label: t.lockFailing, tone: 'bad' };
  if (cell.copy && cell.copy.listing !== 'listed') return { label: listingName(cell.copy.listing), tone: 'warning' };
  return stateStatus(cell.state);
}

/** Undefined if the cabinet has said nothing since staff last looked. */
export function describeSensed({ sensed_occupied, sensed_tag, sensed_title }: Cell): string | undefined {
  if (sensed_tag) return sensed_title ?? t.unknownTag(sensed_tag);
  if (sensed_occupied == null) return undefined;
  return sensed_occupied ? t.something : t.nothing;
}

export function cellWarnings(cell: Cell, zone: string): string[] {
  const { open_since, awaiting, failures } = cell;

  return present([
    open_since
      ? t.openSince(formatMoment(open_since, zone))
      : awaiting
        ? t.awaiting[awaiting]
        : isUnclear(cell) && t.mismatch,
    failures >= FAILING && t.failures(failures),
  ]);
}
