// What an alert about lending says, and where it leads.
import { cabinetRunBy, zoneOf } from '../../admin/catalog';
import { words } from '../../admin/words';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { pickupProblemName } from '../../shared/lendingWording';
import { formatDateTime } from '../../shared/time';
import { dotted, present } from '../action';
import type { Item } from '../item';
import { t as cabinets } from './cabinetWording';
import { cellPath } from './cells';
import { describePlace } from './copies';
import { DESKS } from './desks';
import { isPickupProblem } from './loanJournal';
import { t as loans } from './loanWording';

type Alert = Schemas['Alert'];

const t = defineMessages({ clock: '书柜的时间' }, { clock: 'The cabinet’s time' });

const DESK_OF_KIND: Partial<Record<string, string>> = {
  return_abnormal: '/loans/abnormal',
  copy_to_review: '/titles/shared',
  copy_missing: '/titles/missing',
};

/** The cabinet or cell that an alert is about. The server writes a cell's place as "NAME #3". */
export function cabinetLink({ device_id, place }: Alert) {
  const cabinet = cabinetRunBy(device_id);
  if (!cabinet) return undefined;
  const cell = place === cabinet.name ? undefined : Number(/ #(\d+)$/.exec(place ?? '')?.[1]);
  const to = cell ? cellPath(cabinet.id, cell) : `/cabinets/${cabinet.id}`;
  return { to, label: describePlace({ cabinet_name: cabinet.name, cell }) };
}

export function deskLink({ kind }: Alert) {
  const desk = DESKS.find(({ path }) => path === DESK_OF_KIND[kind]);
  return desk && { to: desk.path, label: words[desk.name] };
}

/** A line is a problem's code, and then perhaps the member's own words, which can have lines too. */
function describeContest(note: string): string {
  const describe = (line: string) => {
    const [, code, said] = /^(\w+)(?:: (.*))?$/.exec(line) ?? [];
    return isPickupProblem(code) ? dotted(pickupProblemName(code), said) : line;
  };
  return note.split('\n').map(describe).join('\n');
}

/** The note in words. Undefined for a kind whose note is for a technician. */
export function lendingRemarks({ kind, note, shop_id }: Alert): Item['remarks'] {
  if (!note) return undefined;
  switch (kind) {
    case 'pickup_contested':
      return [{ by: words.guest, text: describeContest(note) }];
    case 'loan_disputed':
    case 'cell_unreported':
      return [{ by: words.guest, text: note }];
    case 'copy_missing':
    case 'copy_to_review':
      return [{ by: loans.book, text: note }];
    case 'records_disagree':
      return [{ by: cabinets.cells, text: note }];
    case 'clock_skew':
      return present([!Number.isNaN(Date.parse(note)) && { by: t.clock, text: formatDateTime(note, zoneOf(shop_id)) }]);
    default:
      return undefined;
  }
}
