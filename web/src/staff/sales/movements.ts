// The journal of a shop's stock, or of a sale's.
import { api, unwrap, type Schemas } from '../../shared/api';
import { usePages } from '../../shared/usePages';
import { t } from './stockWording';

type Movement = Schemas['StockMovement'];
export type StockKeeper = keyof typeof t.transfers;

export function useMovements(id: string) {
  return usePages((cursor) =>
    unwrap(api.GET('/admin/stocks/{id}/movements', { params: { path: { id }, query: { cursor, limit: 20 } } })),
  );
}

export function movementName({ kind, quantity }: Movement, keeper: StockKeeper): string {
  if (kind === 'sell') return t.paidFor(quantity);
  return kind === 'transfer' ? t.transfers[keeper][quantity > 0 ? 'in' : 'out'] : t.movementKinds[kind];
}

/** What it did to the remaining count. Paying does nothing to that, since the goods were held already. */
export function describeChange({ kind, quantity }: Movement): string {
  if (kind === 'sell') return '—';
  const change = kind === 'hold' ? -quantity : quantity;
  return change > 0 ? `+${change}` : `−${-change}`;
}
