import { ref } from 'vue';
import { can } from '../../admin/session';
import { optionsOf } from '../../admin/words';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { cellName } from '../../shared/lendingWording';
import { dotted, present, type Action, type FormAction } from '../action';
import type { Cabinet, Cell, Copy } from '../records';
import { doorOpened } from '../unlock';
import { readGrid } from './cabinets';
import { isOutOfService, isUnclear } from './cells';
import { describePlace } from './copies';
import { describeRecord, recordCounts, recordedBook, useOtherBook } from './counting';
import { remove, retag, stock } from './stockActions';
import { t } from './stockWording';

export async function unlockCell({ id }: Cell): Promise<void> {
  await doorOpened((await unwrap(api.POST('/admin/cells/{id}/open', { ...at(id), body: {} }))).id);
}

/** For a copy or a loan, which knows its cell only by number. Undefined if it has none. */
export function openCellOf(place: Pick<Copy, 'cabinet_id' | 'cabinet_name' | 'cell'>): FormAction | undefined {
  const { cabinet_id, cell: number } = place;
  if (!cabinet_id || !number) return undefined;
  const send = async () => {
    const cell = (await readGrid(cabinet_id)).grid[number - 1];
    if (cell) await unlockCell(cell);
  };
  return { ...t.open, subject: describePlace(place), form: () => ({ send }) };
}

export function reviewActions({ id, title }: Copy): FormAction[] {
  const approve = () => unwrap(api.POST('/admin/copies/{id}/approve', { ...at(id), body: {} }));
  const reject = (reason: string) => unwrap(api.POST('/admin/copies/{id}/reject', { ...at(id), body: { reason } }));
  return [
    { ...t.approve, subject: title, main: true, form: () => ({ send: approve }) },
    { ...t.reject, subject: title, form: () => ({ send: reject }) },
  ];
}

function count(cabinet: Cabinet, cell: Cell): FormAction {
  return {
    ...t.count,
    form() {
      const finding = ref('');
      const other = useOtherBook(cabinet, cell);
      const options = optionsOf(t.findings).filter(({ value }) => cell.copy || value !== 'recorded');
      return {
        fields: () => [
          { kind: 'choice', label: t.holds, model: finding, options, hint: describeRecord(cell), required: true },
          ...(finding.value === 'another' ? other.fields() : []),
        ],
        async send() {
          const kept = finding.value === 'recorded' ? recordedBook(cell) : undefined;
          const book = finding.value === 'another' ? await other.book() : kept;
          await recordCounts(cabinet.id, [{ cell: cell.number, book }]);
        },
      };
    },
  };
}

function changeService(cell: Cell): FormAction {
  const set = (service: Schemas['CellServiceState'], reason: string) =>
    unwrap(api.POST('/admin/cells/{id}/service', { ...at(cell.id), body: { service, reason } }));
  if (isOutOfService(cell)) {
    return { ...t.restore, main: true, form: () => ({ send: (reason) => set('in_service', reason) }) };
  }
  return {
    ...t.suspend,
    form() {
      const service = ref<keyof typeof t.services>('maintenance');
      return {
        fields: () => [{ kind: 'choice', label: t.howLong, model: service, options: optionsOf(t.services) }],
        send: (reason) => set(service.value, reason),
      };
    },
  };
}

/** What the signed-in role can do with a cell in its present state. */
export function cellActions(cabinet: Cabinet, cell: Cell): FormAction[] {
  if (!can('operate')) return [];
  const { copy, state, awaiting } = cell;
  const subject = dotted(cabinet.name, cellName(cell.number));
  const isInUse = state === 'reserved_for_return' || (awaiting && awaiting !== 'staff');
  const needsLook = isUnclear(cell) && !awaiting;
  return present<FormAction>([
    state === 'free' && !needsLook && stock(cabinet, cell.number),
    { ...t.open, subject, form: () => ({ send: () => unlockCell(cell) }) },
    ...(copy?.listing === 'in_review' ? reviewActions(copy) : []),
    { ...count(cabinet, cell), subject, main: needsLook },
    copy && !isInUse && remove(copy),
    copy && cabinet.sensing === 'tag' && retag(copy, cell.sensed_tag),
    !isInUse && { ...changeService(cell), subject },
  ]);
}

export function cabinetActions(cabinet: Cabinet): Action[] {
  if (!can('operate') || cabinet.retired) return [];
  return present<Action>([
    { ...t.sweep, run: () => unwrap(api.POST('/admin/cabinets/{id}/sweep', at(cabinet.id))) },
    cabinet.free_cells > 0 && { ...stock(cabinet), main: true },
  ]);
}
