// Copies going into and out of cells, other than by a loan.
import { computed, ref, watch, type Ref } from 'vue';
import { catalog } from '../../admin/catalog';
import { choices, idInService, ofShop } from '../../admin/lists';
import { optionsOf } from '../../admin/words';
import { api, ApiError, at, unwrap, type Schemas } from '../../shared/api';
import { cellName } from '../../shared/lendingWording';
import { useLoad } from '../../shared/useLoad';
import { dotted, type FormAction } from '../action';
import type { Field } from '../field';
import type { Cabinet, Copy } from '../records';
import { doorOpened } from '../unlock';
import { readGrid } from './cabinets';
import { describePlace } from './copies';
import { t } from './stockWording';
import { useBookChoice, type Book } from './useBookChoice';

type Place = { cabinet_id: string; cell: number; open?: boolean };

/** Whether the cell opens too. It need not when the books are already where they belong. */
function useDoor() {
  const door = ref<keyof typeof t.doors>('open');
  return {
    opens: () => door.value === 'open',
    field: (): Field => ({ kind: 'choice', label: t.door, model: door, options: optionsOf(t.doors) }),
  };
}

/** One of a cabinet's free cells. Once that is taken, the choice moves on to the next. */
function useFreeCell(cabinetId: Readonly<Ref<string>>, first = 1) {
  const grid = useLoad(async () => (cabinetId.value ? (await readGrid(cabinetId.value)).grid : []), [cabinetId]);
  const free = computed(() => grid.data.value?.filter(({ state }) => state === 'free').map(({ number }) => number));
  const cell = ref('');
  watch(free, (numbers = []) => {
    const from = Number(cell.value) || first;
    cell.value = String(numbers.find((number) => number >= from) ?? numbers[0] ?? '');
  });
  return {
    number: () => Number(cell.value),
    reload: grid.reload,
    field: (): Field => ({
      kind: 'select',
      label: t.cell,
      model: cell,
      field: 'cell',
      options: (free.value ?? []).map((number) => ({ value: String(number), label: cellName(number) })),
      hint: free.value?.length === 0 ? t.noFreeCell : undefined,
      required: true,
    }),
  };
}

/** The records have changed by now, which a door that stays shut must not hide. */
async function cellOpened({ unlock }: Schemas['MovedCopy']): Promise<void> {
  if (!unlock) return;
  await doorOpened(unlock.id).catch(() => {
    throw new ApiError(t.recordedButShut);
  });
}

const shelveCopy = (id: string, body: Place) => unwrap(api.POST('/admin/copies/{id}/shelve', { ...at(id), body }));

export function placeBook({ title_id, copy_id, tag }: Book, place: Place): Promise<Schemas['MovedCopy']> {
  if (copy_id) return shelveCopy(copy_id, place);
  return unwrap(api.POST('/admin/copies', { body: { title_id, tag, ...place } }));
}

/** Its form stays open for the next book, which goes into the next free cell. */
export function stock(cabinet: Cabinet, firstCell?: number): FormAction {
  return {
    ...t.stock,
    subject: cabinet.name,
    repeats: true,
    form() {
      const choice = useBookChoice(cabinet, ({ state }) => ['missing', 'lost', 'removed'].includes(state));
      const cell = useFreeCell(ref(cabinet.id), firstCell);
      const door = useDoor();
      const latest = ref<string>();
      return {
        fields: () => [...choice.fields(), { ...cell.field(), half: true }, { ...door.field(), half: true }],
        summary: () => latest.value,
        async send() {
          latest.value = undefined;
          const book = await choice.book();
          const place = { cabinet_id: cabinet.id, cell: cell.number(), open: door.opens() };
          const moved = await placeBook(book, place);
          choice.clear();
          await Promise.all([cell.reload(), cellOpened(moved)]);
          latest.value = (place.open ? t.putIn : t.stocked)(book.title, place.cell);
        },
      };
    },
  };
}

export function shelve(copy: Copy): FormAction {
  return {
    ...t.shelve,
    subject: copy.title,
    form() {
      const cabinetId = ref(idInService(ofShop(catalog.cabinets, copy.shop_id)) || idInService(catalog.cabinets));
      const cell = useFreeCell(cabinetId);
      const door = useDoor();
      const options = choices(catalog.cabinets);
      return {
        fields: () => [
          { kind: 'select', label: t.cabinet, model: cabinetId, field: 'cabinet_id', options, required: true },
          cell.field(),
          door.field(),
        ],
        async send() {
          const place = { cabinet_id: cabinetId.value, cell: cell.number(), open: door.opens() };
          await cellOpened(await shelveCopy(copy.id, place));
        },
      };
    },
  };
}

function removeCopy({ id }: Copy, body: Schemas['CopyRemoval']) {
  return unwrap(api.POST('/admin/copies/{id}/remove', { ...at(id), body }));
}

export function remove(copy: Copy): FormAction {
  return {
    ...t.remove,
    subject: dotted(copy.title, describePlace(copy)),
    form() {
      const door = useDoor();
      return {
        fields: () => [door.field()],
        send: async () => cellOpened(await removeCopy(copy, { open: door.opens() })),
      };
    },
  };
}

export function writeOff(copy: Copy): FormAction {
  return { ...t.writeOff, subject: copy.title, form: () => ({ send: (reason) => removeCopy(copy, { reason }) }) };
}

/** `sensed` is the tag that its cell reads now. */
export function retag(copy: Copy, sensed?: string | null): FormAction {
  return {
    ...t.retag,
    subject: dotted(copy.title, describePlace(copy)),
    form() {
      const tag = ref(copy.tag ?? sensed ?? '');
      const hint = sensed ? t.sensedTag(sensed) : undefined;
      return {
        fields: () => [{ kind: 'text', label: t.tag, model: tag, field: 'tag', hint }],
        send: () => unwrap(api.PUT('/admin/copies/{id}', { ...at(copy.id), body: { tag: tag.value.trim() || null } })),
      };
    },
  };
}
