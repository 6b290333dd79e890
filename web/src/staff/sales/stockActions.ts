// What staff can do to a shop's stock.
import { ref } from 'vue';
import { catalog } from '../../admin/catalog';
import { byId, nameOf } from '../../admin/lists';
import { can } from '../../admin/session';
import { optionsOf } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { dotted, present, type Action, type FormAction } from '../action';
import type { Field } from '../field';
import type { Stock } from '../records';
import { isOnSale } from './stocks';
import { t } from './stockWording';

const subjectOf = (stock: Stock) => dotted(stock.name, nameOf(catalog.shops, stock.shop_id));

/** Guests go on buying while a form is open. */
const latest = (stock: Stock) => byId(catalog.stocks, stock.id) ?? stock;

/** How many to add to a stock, or with a `sign` of -1 to take from it. */
function useDifference(stock: Stock, label: string, sign: () => number) {
  const count = ref<number>();
  const quantity = () => sign() * (count.value ?? 0);
  const remaining = () => latest(stock).remaining;
  function complaint(): string | undefined {
    if ((count.value ?? 0) < 1) return t.atLeastOne;
    return remaining() + quantity() < 0 ? t.tooMany(remaining()) : undefined;
  }
  return {
    quantity,
    field: (): Field => ({
      kind: 'number',
      label,
      model: count,
      unit: t.pieces,
      field: 'quantity',
      required: true,
      complaint: complaint(),
    }),
    summary: () => (complaint() ? undefined : t.outcome(remaining(), remaining() + quantity())),
  };
}

export function restock(stock: Stock): FormAction {
  return {
    ...t.restock,
    subject: subjectOf(stock),
    form() {
      const { quantity, field, summary } = useDifference(stock, t.added, () => 1);
      return {
        fields: () => [field()],
        summary,
        send: () => unwrap(api.POST('/admin/stocks/{id}/restock', { ...at(stock.id), body: { quantity: quantity() } })),
      };
    },
  };
}

function correct(stock: Stock): FormAction {
  return {
    ...t.correct,
    subject: subjectOf(stock),
    form() {
      const direction = ref('fewer');
      const sign = () => (direction.value === 'fewer' ? -1 : 1);
      const { quantity, field, summary } = useDifference(stock, t.difference, sign);
      return {
        fields: () => [
          { kind: 'choice', label: t.direction, model: direction, options: optionsOf(t.directions) },
          field(),
        ],
        summary,
        send: (reason) =>
          unwrap(api.POST('/admin/stocks/{id}/correct', { ...at(stock.id), body: { quantity: quantity(), reason } })),
      };
    },
  };
}

function takeOffShelf(stock: Stock): FormAction {
  return {
    ...t.retire,
    subject: subjectOf(stock),
    form: () => ({
      summary: () => (latest(stock).held > 0 ? t.stillHeld(latest(stock).held) : undefined),
      send: () => unwrap(api.POST('/admin/stocks/{id}/retire', at(stock.id))),
    }),
  };
}

export function stockActions(stock: Stock): Action[] {
  if (!can('operate')) return [];
  const reinstate = () => unwrap(api.POST('/admin/stocks/{id}/reinstate', at(stock.id)));
  return present<Action>([
    { ...restock(stock), main: isOnSale(stock) },
    correct(stock),
    isOnSale(stock) && takeOffShelf(stock),
    stock.retired && !stock.goods_retired && { ...t.reinstate, main: true, run: reinstate },
  ]);
}
