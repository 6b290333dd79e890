// A walk through a cabinet's cells. It is saved in one go, so that a book in the wrong cell never counts as missing.
import { computed, ref } from 'vue';
import { ApiError } from '../../shared/api';
import { now } from '../../shared/clock';
import { stored } from '../../shared/storage';
import { HOUR } from '../../shared/time';
import { dotted, take } from '../../staff/action';
import { readGrid } from '../../staff/lending/cabinets';
import { recordCounts, type Count } from '../../staff/lending/counting';
import type { Book } from '../../staff/lending/useBookChoice';
import type { Cell, Grid } from '../../staff/records';
import { t } from './stocktakeWording';

/** After this, what was seen in a cell is no longer worth saving. */
const FRESH_MS = 2 * HOUR;

interface Look extends Count {
  at: number;
  /** The copy that the records had there at the time. */
  recorded?: string;
  activity: string;
}

/** What members are doing with a cell. */
const activityIn = ({ loan, awaiting }: Cell) => dotted(loan?.order_id, awaiting !== 'staff' && awaiting);

export const differs = ({ book, recorded }: Look) => (book ? !book.copy_id || book.copy_id !== recorded : !!recorded);

export function useStocktake(cabinet: () => Grid) {
  // A phone that locks or runs short of memory reloads the page.
  const kept = stored(`wuren.stocktake.${cabinet().id}`);
  const all = computed({
    get: () => JSON.parse(kept.value ?? '[]') as Look[],
    set: (next) => (kept.value = next.length > 0 ? JSON.stringify(next) : null),
  });

  // Members go on borrowing and returning meanwhile, and an outdated look would undo what they did.
  function standsIn({ grid }: Grid, look: Look): boolean {
    const cell = grid[look.cell - 1];
    return (
      !!cell && cell.copy?.id === look.recorded && activityIn(cell) === look.activity && now.value - look.at < FRESH_MS
    );
  }

  const looks = computed(() => all.value.filter((look) => standsIn(cabinet(), look)));
  const lookAt = (number: number) => looks.value.find(({ cell }) => cell === number);

  const skipped = ref(new Set<number>());
  const chosen = ref<number>();
  const current = computed(() =>
    cabinet().grid.find(({ number }) =>
      chosen.value ? number === chosen.value : !lookAt(number) && !skipped.value.has(number),
    ),
  );

  function note(cell: Cell, book?: Book): void {
    const look = { cell: cell.number, book, recorded: cell.copy?.id, activity: activityIn(cell), at: now.value };
    all.value = [...looks.value.filter((other) => other.cell !== cell.number), look];
    chosen.value = undefined;
  }

  function skip({ number }: Cell): void {
    skipped.value.add(number);
    chosen.value = undefined;
  }

  function save(): Promise<void> {
    const counts = looks.value;
    return take(async () => {
      const latest = await readGrid(cabinet().id);
      if (!counts.every((look) => standsIn(latest, look))) throw new ApiError(t.changed);
      await recordCounts(latest.id, counts);
      all.value = [];
    });
  }

  return { looks, lookAt, current, chosen, note, skip, save };
}
