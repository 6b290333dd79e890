// Telling the server what staff saw in cells.
import { api, at, unwrap } from '../../shared/api';
import type { Cabinet, Cell } from '../records';
import { placeBook } from './stockActions';
import { t } from './stockWording';
import { useBookChoice, type Book } from './useBookChoice';

/** Without a `book`, the cell is empty. */
export interface Count {
  cell: number;
  book?: Book;
}

export function recordedBook({ copy }: Cell): Book | undefined {
  return copy ? { title_id: copy.title_id, title: copy.title, copy_id: copy.id } : undefined;
}

export function describeRecord({ copy, loan }: Cell): string {
  if (copy) return t.onRecord(copy.title);
  return loan ? t.keptForReturn(loan.title) : t.emptyOnRecord;
}

/** The choice of a book that a cell holds against its record. */
export function useOtherBook(cabinet: Cabinet, cell: Cell) {
  return useBookChoice(cabinet, ({ id }) => id !== cell.copy?.id);
}

/** A stocktake names only copies that are on record, so a new one is added once its cell counts as empty. */
export async function recordCounts(cabinet_id: string, counts: Count[]): Promise<void> {
  const body = { counts: counts.map(({ cell, book }) => ({ cell, copy_id: book?.copy_id ?? null })) };
  await unwrap(api.POST('/admin/cabinets/{id}/stocktakes', { ...at(cabinet_id), body }));
  for (const { cell, book } of counts) if (book && !book.copy_id) await placeBook(book, { cabinet_id, cell });
}
